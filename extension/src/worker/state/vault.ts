import { canEcho } from '../../common/secrets/echoes';
import { type Entry, isDistinctive, splitIntoValues, type ValueClass } from '../../common/secrets/values';
import { coveringOrigin } from '../../common/site';
import { VALUE_CLASSES } from '../../protocol/messages';
import type { ValuesToMask } from '../../protocol/page-calls/envelope';

/** A period in which the person had the pages of an identity. */
export interface Hold {
  readonly id: string;
  readonly identityId: string;
  readonly since: number;
  tabIds: number[];
  /** The origins of the identity, of the held tabs, and of the frames that the person typed in. */
  origins: string[];
  isOver: boolean;
}

type StoredEntry = Entry & { readonly holdId: string };

/**
 * The values to mask, oldest first. Each class has its own limit, as does `seen` (secret fields outside a hold). So no
 * other value, page full of password fields or agent can evict a secret that the person entered.
 */
interface Contents {
  entered: StoredEntry[];
  seen: string[];
  holds: Hold[];
}

/** The limit for each value class. */
export const MAX_VALUES = 500;
/** The limit for each value class. Session storage has 10 MB in total. */
const MAX_CHARACTERS = 250_000;
/** Holds without an entry are kept for a while, since a page's last report can arrive after the end. */
const MAX_RECENT_HOLDS = 20;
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

/** The values to mask at any of these URLs, including all that were added before this call. */
export async function valuesToMaskAt(...urls: string[]): Promise<ValuesToMask> {
  return (await valuesToMaskByUrl())(...urls);
}

/** `valuesToMaskAt`, in one list. */
export async function hiddenAt(...urls: string[]): Promise<string[]> {
  const { secrets, privates } = await valuesToMaskAt(...urls);
  return [...secrets, ...privates];
}

/** A synchronous `valuesToMaskAt`, for several look-ups. */
export async function valuesToMaskByUrl(): Promise<(...urls: string[]) => ValuesToMask> {
  const { entered, seen, holds } = await contents();
  return (...urls) => {
    const holdIds = holds.filter(({ origins }) => urls.some((url) => coveringOrigin(origins, url))).map(({ id }) => id);
    const valuesOfClass = (wanted: ValueClass) =>
      entered
        .filter((entry) => entry.class === wanted && (wanted === 'secret' || holdIds.includes(entry.holdId)))
        .flatMap((entry) => entry.values.filter(canEcho));
    return {
      secrets: [...new Set([...valuesOfClass('secret'), ...seen])],
      privates: [...new Set(valuesOfClass('private'))],
    };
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
export async function addToVault(values: readonly string[]): Promise<void> {
  const vault = await contents();
  const pieces = new Set(values.flatMap(splitIntoValues).filter(isDistinctive));
  const fresh = [...pieces].filter((value) => !vault.seen.includes(value));
  if (fresh.length === 0) return;
  vault.seen = newestThatFit([...vault.seen, ...fresh], (value) => [value]);
  await store(vault);
}

/** Records that a tab is held, and the origins that belong to its hold. */
export async function addTabToHold(identityId: string, tabId: number, origins: string[]): Promise<void> {
  const vault = await contents();
  const hold =
    vault.holds.find((each) => each.identityId === identityId && !each.isOver) ?? beginHold(vault, identityId);
  hold.tabIds = [...new Set([...hold.tabIds, tabId])];
  hold.origins = [...new Set([...hold.origins, ...origins])];
  await store(vault);
}

/** Ends the holds of all other identities. */
export async function endHoldsExcept(identityIds: string[]): Promise<void> {
  const vault = await contents();
  for (const hold of vault.holds) hold.isOver ||= !identityIds.includes(hold.identityId);
  const used = new Set(vault.entered.map(({ holdId }) => holdId));
  const recent = vault.holds.slice(-MAX_RECENT_HOLDS);
  vault.holds = vault.holds.filter((hold) => !hold.isOver || used.has(hold.id) || recent.includes(hold));
  await store(vault);
}

export async function openHolds(): Promise<readonly Hold[]> {
  return (await contents()).holds.filter(({ isOver }) => !isOver);
}

/** When the latest hold of a tab began. */
export async function heldSince(tabId: number): Promise<number | undefined> {
  return latestHoldOf(await contents(), tabId)?.since;
}

/** Keeps what the person entered in a held tab, in a document of `origin`. */
export async function addEntriesToVault(entries: readonly Entry[], tabId: number, origin: string): Promise<void> {
  if (entries.length === 0) return;
  const vault = await contents();
  const hold = latestHoldOf(vault, tabId) ?? Object.assign(beginHold(vault, ''), { tabIds: [tabId] });
  const fresh = entries
    .map((entry) => ({ ...entry, values: entry.values.slice(0, MAX_VALUES), holdId: hold.id }))
    .filter((entry) => entry.values.length > 0 || entry.fingerprint);
  if (fresh.length > 0 && !hold.origins.includes(origin)) hold.origins.push(origin);
  const ids = new Set(entries.map((entry) => entry.id));
  const all = [...vault.entered.filter((entry) => !ids.has(entry.id)), ...fresh];
  vault.entered = VALUE_CLASSES.flatMap((each) =>
    newestThatFit(
      all.filter((entry) => entry.class === each),
      (entry) => entry.values,
    ),
  );
  await store(vault);
}

function latestHoldOf({ holds }: Contents, tabId: number): Hold | undefined {
  return holds.findLast(({ tabIds }) => tabIds.includes(tabId));
}

function beginHold({ holds }: Contents, identityId: string): Hold {
  const hold = { id: crypto.randomUUID(), identityId, since: Date.now(), tabIds: [], origins: [], isOver: false };
  holds.push(hold);
  return hold;
}

/** The newest items within the limits. An item that is too large by itself is skipped and evicts nothing. */
function newestThatFit<T>(all: T[], valuesOf: (item: T) => readonly string[]): T[] {
  let [count, characters] = [0, 0];
  const fits = (item: T) => {
    const [more, length] = [valuesOf(item).length || 1, valuesOf(item).join('').length];
    if (count + more > MAX_VALUES || characters + length > MAX_CHARACTERS) return false;
    [count, characters] = [count + more, characters + length];
    return true;
  };
  return all.toReversed().filter(fits).reverse();
}

function store(vault: Contents): Promise<void> {
  return chrome.storage.session.set({ [KEY]: vault });
}
