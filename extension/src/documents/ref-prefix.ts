/** A ref is its document's prefix and a number. `h1` to `h6` are selectors, so no prefix is `h`. */
const REF = /^(?!h[1-6]$)([a-z]+)\d+$/;
const COUNTER = 'refPrefixes';

/** The prefix of a ref, or nothing if the text is no ref. */
export function prefixOf(text: string): string | undefined {
  return REF.exec(text)?.[1];
}

/** Counts e, f, g, i, … z, aa, ab, …: a different prefix for every number. */
export function nthPrefix(n: number): string {
  let prefix = '';
  for (let rest = n + (n < 3 ? 5 : 6); rest > 0; rest = Math.floor((rest - 1) / 26)) {
    prefix = String.fromCharCode(97 + ((rest - 1) % 26)) + prefix;
  }
  return prefix;
}

/** How many prefixes one write to the disk reserves. Those that a dying worker has left are never used. */
const RESERVED = 8;

let issuing: Promise<unknown> = Promise.resolve();
let [next, end] = [0, 0];

/** A prefix that no document of this profile has had. The count is stored before the prefix is used. */
export function newRefPrefix(): Promise<string> {
  const issued = issuing.then(async () => {
    if (next === end) {
      const { [COUNTER]: count = 0 } = await chrome.storage.local.get<{ [COUNTER]?: number }>(COUNTER);
      await chrome.storage.local.set({ [COUNTER]: count + RESERVED });
      [next, end] = [count, count + RESERVED];
    }
    return nthPrefix(next++);
  });
  issuing = issued.catch(() => undefined);
  return issued;
}
