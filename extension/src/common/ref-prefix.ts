/** A ref is its document's prefix and a number. `h1` to `h6` are selectors, so no prefix is `h`. */
const REF = /^(?!h[1-6]$)([a-z]+)\d+$/;

/** The prefix of a ref, or undefined if the text is not a ref. */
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
