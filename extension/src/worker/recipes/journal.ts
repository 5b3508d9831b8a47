import type { Entry, Gesture, Journal } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { pageById } from '../state/pages';
import { entersText } from './field-actions';

const PREFIX = 'journal:';
const MAX_ENTRIES = 300;
/** A share of session storage's 10 MB. The vault and the pages need the rest. */
const MAX_CHARACTERS = 1_500_000;
/** An outcome may be reported after its page is closed. */
const MAX_CLOSED_PAGES = 40;

interface StoredJournal extends Omit<Journal, 'whole'> {
  /** The time of the newest entry that was dropped for lack of room. */
  droppedThrough?: number;
  agentId: string;
  /** The first page in the chain of openers. */
  rootId?: string;
  savedThrough: number;
  /** The start of the work of the last save, and the recipe that it became. */
  lastSave?: { since: number; recipeId?: string };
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
export async function append({ id: pageId, agentId, rootId }: Page, entries: Entry[]): Promise<void> {
  const all = await journals();
  const journal = all.get(pageId) ?? { pageId, agentId, rootId, entries: [], savedThrough: 0, characters: 0 };
  journal.entries.push(...entries);
  const dropped = journal.entries.splice(0, Math.max(journal.entries.length - MAX_ENTRIES, 0));
  journal.droppedThrough = dropped.at(-1)?.at ?? journal.droppedThrough;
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

/** Changes a page's latest entry of one kind. */
export async function amendLatest(pageId: string, gesture: Gesture, change: (entry: Entry) => Partial<Entry>) {
  const journal = (await journals()).get(pageId);
  const entry = journal?.entries.findLast((each) => each.gesture === gesture && !each.code);
  if (!journal || !entry) return;
  journal.characters -= sizeOf([entry]);
  journal.characters += sizeOf([Object.assign(entry, change(entry))]);
  store(journal);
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

/** The work on a page since it was opened or last saved. */
interface Work {
  journal: Journal;
  /** The page's fills from before that work. */
  typedBefore: Entry[];
  savedAs?: string;
}

/**
 * @param withTabs whether to include the pages that share its first opener
 * @param orLastSaved if the page has only been looked at since its last save, returns the work of that save
 */
export async function workOn(page: Page, withTabs: boolean, orLastSaved: boolean): Promise<Work> {
  const family = await familyOf(page, withTabs);
  const { savedThrough = 0, lastSave } = family.toSorted((a, b) => b.savedThrough - a.savedThrough)[0] ?? {};
  const all = merged(family, withTabs);
  const unsaved = all.filter(({ at }) => at > savedThrough);
  const again = orLastSaved && unsaved.every(({ type, code }) => type === 'read' || code) ? lastSave : undefined;
  const since = again?.since ?? savedThrough;
  return {
    journal: {
      pageId: page.id,
      whole: family.every(({ droppedThrough = 0 }) => droppedThrough <= since),
      entries: again ? all.filter(({ at }) => at > since && at <= savedThrough) : unsaved,
    },
    typedBefore: all.filter((entry) => entry.at <= since && entersText(entry) && entry.value),
    savedAs: again?.recipeId,
  };
}

export async function markSaved(page: Page, through: number, recipeId?: string): Promise<void> {
  const family = await familyOf(page, recipeId !== undefined);
  const latest = family.toSorted((a, b) => b.savedThrough - a.savedThrough)[0];
  const since = latest?.savedThrough === through ? (latest.lastSave?.since ?? 0) : (latest?.savedThrough ?? 0);
  for (const journal of family) store(Object.assign(journal, { savedThrough: through, lastSave: { since, recipeId } }));
}

/** An agent's work since a time: a journal for each page, with the tabs that it opened if `withTabs`. */
export async function journalsOf(agentId: string, since: number, withTabs: boolean): Promise<Journal[]> {
  const own = [...(await journals()).values()].filter((journal) => journal.agentId === agentId);
  return [...Map.groupBy(own, ({ pageId, rootId }) => (withTabs && rootId) || pageId)]
    .map(([pageId, family]) => ({
      pageId,
      whole: family.every(({ droppedThrough = 0 }) => droppedThrough <= since),
      entries: merged(family, withTabs).filter(({ at }) => at > since),
    }))
    .filter(({ entries }) => entries.length > 0);
}

async function familyOf(page: Page, withTabs: boolean): Promise<StoredJournal[]> {
  return [...(await journals()).values()].filter(
    ({ pageId, rootId }) => pageId === page.id || (withTabs && rootId === page.rootId),
  );
}

/** A relay that knows no tabs knows no gestures either, and would make a step for the person of a wait. */
function merged(family: StoredJournal[], withTabs: boolean): Entry[] {
  return family
    .flatMap((journal) => withClosing(journal, family).map((entry) => ({ ...entry, pageId: journal.pageId })))
    .filter(({ gesture }) => withTabs || gesture !== 'wait_gone')
    .sort((a, b) => a.at - b.at);
}

/** A pop-up closes a moment after its last click, which then ends on the page that opened it. */
function withClosing({ pageId, rootId, entries }: StoredJournal, family: StoredJournal[]): Entry[] {
  const last = entries.at(-1);
  if (pageById(pageId) || pageId === rootId || !last?.effects || !/^(click|press_key|other)$/.test(last.type))
    return entries;
  const opener = family.find((journal) => journal.pageId === rootId)?.entries.findLast(({ at }) => at < last.at);
  return entries.with(-1, {
    ...last,
    landing: opener?.landing ?? last.landing,
    effects: { ...last.effects, closed: true },
  });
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
