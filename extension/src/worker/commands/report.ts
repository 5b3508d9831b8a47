import type { Hello, PageOwner } from '../../protocol/wire';
import { eventsFor, type RelayKind } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { isOnline, reportPause, send } from '../relay/connection';
import { deviceList } from '../state/devices';
import { ledger } from '../state/handoffs';
import { allPages, pagesThatLeftSite } from '../state/pages';
import { awaitWrites } from '../state/stored';
import { workspace } from '../state/workspace';

/** What was sent on this connection: each page's identity, the last event number and the devices. */
let reportedPages = new Map<string, string>();
let lastReportedEvent = 0;
let reportedDevices = '';
/** Only stored events are sent. Otherwise an event could be sent, then lost, and its number reused. */
let lastStoredEvent = 0;

/** The pages, events and devices for a new connection's hello. */
export function helloState(): Pick<Hello, 'pages' | 'events' | 'devices'> {
  reportedPages = new Map(allPages().map((page) => [page.id, page.identityId]));
  lastReportedEvent = 0;
  reportedDevices = JSON.stringify(deviceList());
  return { pages: allPages().map(ownerOf), events: takeEvents('unknown'), devices: deviceList() };
}

/** Sends the relay the changes of pages, events, devices and pause since the last report. */
export async function reportChanges(): Promise<void> {
  const { lastEvent } = ledger.value;
  if (lastEvent !== lastStoredEvent) await awaitWrites();
  lastStoredEvent = Math.max(lastStoredEvent, lastEvent);
  if (!isOnline()) return;

  reportPause();
  reportDevices();
  for (const page of allPages()) {
    if (reportedPages.get(page.id) === page.identityId) continue;
    reportedPages.set(page.id, page.identityId);
    send({ type: 'page_owned', page: ownerOf(page) });
  }
  const events = takeEvents(workspace.value?.servesDevices ? 'serves_devices' : 'too_old');
  for (const event of events) send({ type: 'happened', event });
  for (const pageId of reportedPages.keys()) {
    if (allPages().some((page) => page.id === pageId)) continue;
    reportedPages.delete(pageId);
    send({ type: 'page_gone', pageId, leftSite: pagesThatLeftSite().has(pageId) || undefined });
  }
}

function reportDevices(): void {
  const devices = deviceList();
  // An older relay would close the connection on this frame.
  if (!workspace.value?.servesDevices || JSON.stringify(devices) === reportedDevices) return;
  reportedDevices = JSON.stringify(devices);
  send({ type: 'devices_changed', devices });
}

function takeEvents(relay: RelayKind): Hello['events'] {
  const unsent = ledger.value.outbox.filter(({ number }) => number > lastReportedEvent && number <= lastStoredEvent);
  const events = eventsFor(unsent, relay);
  lastReportedEvent = events.at(-1)?.number ?? lastReportedEvent;
  return events;
}

function ownerOf({ id, agentId, identityId }: Page): PageOwner {
  return { pageId: id, agentId, identityId };
}
