import type { Hello, PageOwner } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { isOnline, reportPause, send } from '../relay/connection';
import { ledger } from '../state/handoffs';
import { allPages, pagesThatLeftSite } from '../state/pages';
import { awaitWrites } from '../state/stored';

/** What was sent on this connection: each page's identity, and the last event number. */
let reportedPages = new Map<string, string>();
let lastReportedEvent = 0;
/** Only stored events are sent. Otherwise an event could be sent, then lost, and its number reused. */
let lastStoredEvent = 0;

/** The pages and events for a new connection's hello. */
export function helloState(): Pick<Hello, 'pages' | 'events'> {
  reportedPages = new Map(allPages().map((page) => [page.id, page.identityId]));
  lastReportedEvent = 0;
  return { pages: allPages().map(ownerOf), events: takeEvents() };
}

/** Sends the relay the changes of pages, events and pause since the last report. */
export async function reportChanges(): Promise<void> {
  const { lastEvent } = ledger.value;
  if (lastEvent !== lastStoredEvent) await awaitWrites();
  lastStoredEvent = Math.max(lastStoredEvent, lastEvent);
  if (!isOnline()) return;

  reportPause();
  for (const page of allPages()) {
    if (reportedPages.get(page.id) === page.identityId) continue;
    reportedPages.set(page.id, page.identityId);
    send({ type: 'page_owned', page: ownerOf(page) });
  }
  for (const event of takeEvents()) send({ type: 'happened', event });
  for (const pageId of reportedPages.keys()) {
    if (allPages().some((page) => page.id === pageId)) continue;
    reportedPages.delete(pageId);
    send({ type: 'page_gone', pageId, leftSite: pagesThatLeftSite().has(pageId) || undefined });
  }
}

function takeEvents(): Hello['events'] {
  const events = ledger.value.outbox.filter(({ number }) => number > lastReportedEvent && number <= lastStoredEvent);
  lastReportedEvent = events.at(-1)?.number ?? lastReportedEvent;
  return events;
}

function ownerOf({ id, agentId, identityId }: Page): PageOwner {
  return { pageId: id, agentId, identityId };
}
