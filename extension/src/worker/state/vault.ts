import { canEcho } from '../../common/secrets/echoes';
import { type Entry, isDistinctive, splitIntoValues, type ValueClass } from '../../common/secrets/values';
import { coveringOrigin } from '../../common/site';
import { VALUE_CLASSES } from '../../protocol/messages';
import type { Masked } from '../../protocol/page-calls/envelope';

/** One time that the person had the pages of an identity. */
export interface Hold {
  readonly id: string;
  readonly identityId: string;
  readonly since: number;
  tabIds: number[];
  /** The identity's, those that its tabs showed, and those of the frames that the person typed in. */
  origins: string[];
  isOver: boolean;
}

type Kept = Entry & { readonly holdId: string };

/**
 * Oldest first. Each class is bounded by itself, and so is what was `seen` in secret fields outside a hold. So no
 * lesser value, no page full of password fields and no agent can push out a secret that the person entered.
 */
interface Contents {
  entered: Kept[];
  seen: string[];
  holds: Hold[];
}

/** Of each class. */
export const MOST_VALUES = 500;
/** Of each class. Session storage has 10 MB for everything. */
const MOST_CHARACTERS = 250_000;
/** Holds without an entry are kept for a while, since a page's last report can arrive after the end. */
const MOST_RECENT_HOLDS = 20;
const KEY = 'secrets';

let loading: Promise<Contents> | undefined;

/** Session storage lives in memory, outlasts the worker, and is closed to content scripts. */
function contents(): Promise<Contents> {
  loading ??= chrome.storage.session.get<{ [KEY]?: Contents }>(KEY).then(
    (stored) => stored[KEY] ?? { entered: [], seen: [], holds: [] },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** What is masked at any of these URLs, including all that was handed in before this call. */
export async function maskedAt(...urls: string[]): Promise<Masked> {
  return (await maskedByUrl())(...urls);
}

/** `maskedAt`, in one list. */
export async function hiddenAt(...urls: string[]): Promise<string[]> {
  const { secrets, privates } = await maskedAt(...urls);
  return [...secrets, ...privates];
}

/** `maskedAt`, for several questions at one moment. */
export async function maskedByUrl(): Promise<(...urls: string[]) => Masked> {
  const { entered, seen, holds } = await contents();
  return (...urls) => {
    const here = holds.filter(({ origins }) => urls.some((url) => coveringOrigin(origins, url))).map(({ id }) => id);
    const of = (wanted: ValueClass) =>
      entered
        .filter((entry) => entry.class === wanted && (wanted === 'secret' || here.includes(entry.holdId)))
        .flatMap((entry) => entry.values.filter(canEcho));
    return { secrets: [...new Set([...of('secret'), ...seen])], privates: [...new Set(of('private'))] };
  };
}

/** Every value whose echoes are masked on some site. */
export async function knownSecrets(): Promise<string[]> {
  const { entered, seen } = await contents();
  return [...new Set([...entered.flatMap((entry) => (entry.class === 'ordinary' ? [] : entry.values)), ...seen])];
}

/** The values that the person typed in ordinary fields. */
export async function ordinaryValues(): Promise<string[]> {
  const { entered } = await contents();
  return [...new Set(entered.flatMap((entry) => (entry.class === 'ordinary' ? entry.values : [])))];
}

/** The fingerprints of the fields that the person edited at a URL's origin. */
export async function editedFieldsAt(url: string): Promise<string[]> {
  const { entered } = await contents();
  return entered.flatMap(({ fingerprint }) =>
    fingerprint && url.startsWith(`${fingerprint.split(' ', 1)}/`) ? [fingerprint] : [],
  );
}

/** Keeps values that were seen in secret fields. */
export async function remember(values: readonly string[]): Promise<void> {
  const kept = await contents();
  const pieces = new Set(values.flatMap(splitIntoValues).filter(isDistinctive));
  const fresh = [...pieces].filter((value) => !kept.seen.includes(value));
  if (fresh.length === 0) return;
  kept.seen = newestThatFit([...kept.seen, ...fresh], (value) => [value]);
  await store(kept);
}

/** Notes that a tab is held, and the origins that belong to its hold. */
export async function noteHeld(identityId: string, tabId: number, origins: string[]): Promise<void> {
  const kept = await contents();
  const hold = kept.holds.find((each) => each.identityId === identityId && !each.isOver) ?? begin(kept, identityId);
  hold.tabIds = [...new Set([...hold.tabIds, tabId])];
  hold.origins = [...new Set([...hold.origins, ...origins])];
  await store(kept);
}

/** Ends the holds of all other identities. */
export async function endHoldsExcept(identityIds: string[]): Promise<void> {
  const kept = await contents();
  for (const hold of kept.holds) hold.isOver ||= !identityIds.includes(hold.identityId);
  const used = new Set(kept.entered.map(({ holdId }) => holdId));
  const recent = kept.holds.slice(-MOST_RECENT_HOLDS);
  kept.holds = kept.holds.filter((hold) => !hold.isOver || used.has(hold.id) || recent.includes(hold));
  await store(kept);
}

export async function openHolds(): Promise<readonly Hold[]> {
  return (await contents()).holds.filter(({ isOver }) => !isOver);
}

/** When the latest hold of a tab began. */
export async function heldSince(tabId: number): Promise<number | undefined> {
  return latestHoldOf(await contents(), tabId)?.since;
}

/** Keeps what the person entered in a held tab, in a document of `origin`. */
export async function rememberEntries(entries: readonly Entry[], tabId: number, origin: string): Promise<void> {
  if (entries.length === 0) return;
  const kept = await contents();
  const hold = latestHoldOf(kept, tabId) ?? Object.assign(begin(kept, ''), { tabIds: [tabId] });
  const fresh = entries
    .map((entry) => ({ ...entry, values: entry.values.slice(0, MOST_VALUES), holdId: hold.id }))
    .filter((entry) => entry.values.length > 0 || entry.fingerprint);
  if (fresh.length > 0 && !hold.origins.includes(origin)) hold.origins.push(origin);
  const ids = new Set(entries.map((entry) => entry.id));
  const all = [...kept.entered.filter((entry) => !ids.has(entry.id)), ...fresh];
  kept.entered = VALUE_CLASSES.flatMap((each) =>
    newestThatFit(
      all.filter((entry) => entry.class === each),
      (entry) => entry.values,
    ),
  );
  await store(kept);
}

function latestHoldOf({ holds }: Contents, tabId: number): Hold | undefined {
  return holds.findLast(({ tabIds }) => tabIds.includes(tabId));
}

function begin({ holds }: Contents, identityId: string): Hold {
  const hold = { id: crypto.randomUUID(), identityId, since: Date.now(), tabIds: [], origins: [], isOver: false };
  holds.push(hold);
  return hold;
}

/** One that is too large by itself pushes out nothing. */
function newestThatFit<T>(all: T[], valuesOf: (item: T) => readonly string[]): T[] {
  let [count, characters] = [0, 0];
  const fits = (item: T) => {
    const [more, length] = [valuesOf(item).length || 1, valuesOf(item).join('').length];
    if (count + more > MOST_VALUES || characters + length > MOST_CHARACTERS) return false;
    [count, characters] = [count + more, characters + length];
    return true;
  };
  return all.toReversed().filter(fits).reverse();
}

function store(kept: Contents): Promise<void> {
  return chrome.storage.session.set({ [KEY]: kept });
}
