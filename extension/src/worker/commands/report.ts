import type { Hello, PageOwner } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { isOnline, reportPause, send } from '../relay/connection';
import { ledger } from '../state/handoffs';
import { allPages, pagesThatLeftSite } from '../state/pages';
import { saved } from '../state/stored';

/** What the relay has been told on this connection: each page's identity, and the events up to a number. */
let toldPages = new Map<string, string>();
let toldEvents = 0;
/** Events up to here are in storage. One that is not could be told, then lost, and its number used again. */
let storedEvents = 0;

/** Everything that a new connection starts from. */
export function summary(): Pick<Hello, 'pages' | 'events'> {
  toldPages = new Map(allPages().map((page) => [page.id, page.identityId]));
  toldEvents = 0;
  return { pages: allPages().map(ownerOf), events: takeEvents() };
}

/** Tells the relay whatever has changed since it was last told. */
export async function report(): Promise<void> {
  const { lastEvent } = ledger.value;
  if (lastEvent !== storedEvents) await saved();
  storedEvents = Math.max(storedEvents, lastEvent);
  if (!isOnline()) return;

  reportPause();
  for (const page of allPages()) {
    if (toldPages.get(page.id) === page.identityId) continue;
    toldPages.set(page.id, page.identityId);
    send({ type: 'page_owned', page: ownerOf(page) });
  }
  for (const event of takeEvents()) send({ type: 'happened', event });
  for (const pageId of toldPages.keys()) {
    if (allPages().some((page) => page.id === pageId)) continue;
    toldPages.delete(pageId);
    send({ type: 'page_gone', pageId, leftSite: pagesThatLeftSite().has(pageId) || undefined });
  }
}

function takeEvents(): Hello['events'] {
  const events = ledger.value.outbox.filter(({ number }) => number > toldEvents && number <= storedEvents);
  toldEvents = events.at(-1)?.number ?? toldEvents;
  return events;
}

function ownerOf({ id, agentId, identityId }: Page): PageOwner {
  return { pageId: id, agentId, identityId };
}
