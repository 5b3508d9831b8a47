import type { Entry, Journal } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { pageById } from '../state/pages';

const PREFIX = 'journal:';
const MAX_ENTRIES = 300;
/** A share of session storage's 10 MB. The vault and the pages need the rest. */
const MAX_CHARACTERS = 1_500_000;
/** An outcome may be reported after its page is closed. */
const MAX_CLOSED_PAGES = 40;

interface StoredJournal extends Journal {
  agentId: string;
  savedThrough: number;
  characters: number;
}

let loading: Promise<Map<string, StoredJournal>> | undefined;

/** By page, the least recently used first. Session storage is memory: it outlasts the worker, and touches no disk. */
function journals(): Promise<Map<string, StoredJournal>> {
  loading ??= chrome.storage.session.getKeys().then(async (keys) => {
    const stored = await chrome.storage.session.get<Record<string, string>>(
      keys.filter((key) => key.startsWith(PREFIX)),
    );
    const lastUse = ({ entries }: StoredJournal) => entries.at(-1)?.at ?? 0;
    const parsed = Object.values(stored)
      .map((text): StoredJournal => JSON.parse(text))
      .sort((a, b) => lastUse(a) - lastUse(b));
    return new Map(parsed.map((journal) => [journal.pageId, journal]));
  });
  return loading;
}

/** Adds entries, which can be read at once. Nobody waits for them to be stored. */
export async function append({ id: pageId, agentId }: Page, entries: Entry[]): Promise<void> {
  const all = await journals();
  const journal = all.get(pageId) ?? { pageId, agentId, entries: [], whole: true, savedThrough: 0, characters: 0 };
  journal.entries.push(...entries);
  const dropped = journal.entries.splice(0, Math.max(journal.entries.length - MAX_ENTRIES, 0));
  if (dropped.some(({ at }) => at > journal.savedThrough)) journal.whole = false;
  journal.characters += sizeOf(entries) - sizeOf(dropped);
  all.delete(pageId);
  all.set(pageId, journal);
  store(journal);

  const closed = [...all.keys()].filter((id) => !pageById(id));
  for (const id of closed.slice(0, -MAX_CLOSED_PAGES)) drop(all, id);
  let total = all.values().reduce((sum, { characters }) => sum + characters, 0);
  for (const oldest of all.values()) {
    if (total <= MAX_CHARACTERS) break;
    total -= oldest.characters;
    drop(all, oldest.pageId);
  }
}

function drop(all: Map<string, StoredJournal>, pageId: string): void {
  all.delete(pageId);
  void chrome.storage.session.remove(PREFIX + pageId);
}

export async function entriesOf(pageId: string): Promise<readonly Entry[]> {
  return (await journals()).get(pageId)?.entries ?? [];
}

export async function allEntries(): Promise<Entry[]> {
  return [...(await journals()).values()].flatMap(({ entries }) => entries);
}

/** What was done on a page since it was opened or last saved. */
export async function unsavedOf(pageId: string): Promise<Journal> {
  const journal = (await journals()).get(pageId);
  return journal ? journalSince(journal, journal.savedThrough) : { pageId, entries: [], whole: true };
}

export async function savedFillsOf(pageId: string): Promise<Entry[]> {
  const journal = (await journals()).get(pageId);
  return journal?.entries.filter(({ at, type, value }) => at <= journal.savedThrough && type === 'fill' && value) ?? [];
}

export async function markSaved(pageId: string, through: number): Promise<void> {
  const journal = (await journals()).get(pageId);
  if (journal) store(Object.assign(journal, { savedThrough: through, whole: true }));
}

export async function journalsOf(agentId: string, since: number): Promise<Journal[]> {
  return [...(await journals()).values()]
    .filter((journal) => journal.agentId === agentId)
    .map((journal) => journalSince(journal, since))
    .filter(({ entries }) => entries.length > 0);
}

function journalSince({ pageId, entries, whole }: StoredJournal, time: number): Journal {
  return { pageId, whole, entries: entries.filter(({ at }) => at > time) };
}

/** As text, which Chrome copies much faster than objects, and in a later task, so that the reply need not wait. */
function store(journal: StoredJournal): void {
  setTimeout(async () => {
    if ((await journals()).get(journal.pageId) !== journal) return;
    await chrome.storage.session.set({ [PREFIX + journal.pageId]: JSON.stringify(journal) }).catch(console.error);
  });
}

function sizeOf(entries: Entry[]): number {
  return entries.reduce((sum, entry) => sum + JSON.stringify(entry).length, 0);
}
