import { canEcho } from './echoes';

/** What the person has entered in one go. A later report with the same id replaces it, so no prefix is kept. */
export interface Entry {
  readonly id: string;
  readonly values: string[];
  /** The edited field itself, as `fingerprintOf` writes it. */
  readonly fingerprint?: string;
}

/**
 * Two shelves, oldest first, each bounded by itself: neither a page full of password fields nor an agent that
 * fills one again and again can push out what the person entered.
 */
interface Shelves {
  entered: Entry[];
  seen: string[];
}

export const SHELF_SIZE = 500;
const LONGEST_SECRET = 1000;
const MOST_LINES = 50;
const KEY = 'secrets';

let loading: Promise<Shelves> | undefined;

/** Session storage lives in memory, outlasts the worker, and is closed to content scripts. */
function shelves(): Promise<Shelves> {
  loading ??= chrome.storage.session.get<{ [KEY]?: Shelves }>(KEY).then(
    (stored) => stored[KEY] ?? { entered: [], seen: [] },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** Every value whose echoes are masked, including all that were handed in before this call. */
export async function knownSecrets(): Promise<string[]> {
  const { entered, seen } = await shelves();
  return [...new Set([...entered.flatMap((entry) => entry.values), ...seen])];
}

/** The fingerprints of the fields that the person edited at a URL's origin. */
export async function editedFieldsAt(url: string): Promise<string[]> {
  const { entered } = await shelves();
  return entered.flatMap(({ fingerprint }) =>
    fingerprint && url.startsWith(`${fingerprint.split(' ', 1)}/`) ? [fingerprint] : [],
  );
}

/** Keeps values that were seen in secret fields. */
export async function remember(values: readonly string[]): Promise<void> {
  const kept = await shelves();
  const fresh = [...new Set(values.flatMap(piecesOf))].filter((value) => !kept.seen.includes(value));
  if (fresh.length === 0) return;
  kept.seen = [...kept.seen, ...fresh].slice(-SHELF_SIZE);
  await chrome.storage.session.set({ [KEY]: kept });
}

/** Keeps what the person entered during a hold. */
export async function rememberEntries(entries: readonly Entry[]): Promise<void> {
  const kept = await shelves();
  const ids = new Set(entries.map((entry) => entry.id));
  const fresh = entries
    .map((entry) => ({ ...entry, values: entry.values.flatMap(piecesOf).slice(0, MOST_LINES) }))
    .filter((entry) => entry.values.length > 0 || entry.fingerprint);
  kept.entered = [...kept.entered.filter((entry) => !ids.has(entry.id)), ...fresh];
  let room = SHELF_SIZE;
  const newestLeftOut = kept.entered.findLastIndex((entry) => {
    room -= entry.values.length || 1;
    return room < 0;
  });
  kept.entered.splice(0, newestLeftOut + 1);
  await chrome.storage.session.set({ [KEY]: kept });
}

/** A page shows a long text paragraph by paragraph, so each line is a secret of its own. */
function piecesOf(value: string): string[] {
  const lines = value.split(/[\r\n]+/).map((line) => line.trim());
  const pieces = lines.every(canEcho) ? lines : [value, ...lines];
  return pieces.flatMap(cut).filter(canEcho);
}

/** The last piece is taken from the end, so that it is never too short to be looked for. */
function cut(text: string): string[] {
  return Array.from({ length: Math.ceil(text.length / LONGEST_SECRET) }, (_, i) =>
    text.slice(0, (i + 1) * LONGEST_SECRET).slice(-LONGEST_SECRET),
  );
}
