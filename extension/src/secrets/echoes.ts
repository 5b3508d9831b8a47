import type { Span } from './spans';

/** Shorter values turn up in ordinary text by chance, so they are masked in their own field only. */
export const SHORTEST_ECHO = 6;

/** One way of undoing how a text was written down: what to look for, and what it stood for. */
type Decoding = readonly [pattern: RegExp, decode: (written: string) => string];

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", '#x27': "'" };

/** The spaces and dashes that group a card number or a code, and the plus that is a space in a query. */
const SEPARATORS: Decoding = [/[\s+\p{Pd}\p{Cf}]+/gu, () => ''];
const BACKSLASHES: Decoding = [/\\[!-/:-@[-`{-~nrt]/g, (written) => written.slice(1).replace(/[nrt]/, ' ')];
const MARKUP: Decoding = [/&(?:amp|lt|gt|quot|apos|#39|#x27);/g, (written) => ENTITIES[written.slice(1, -1)] ?? ''];
const PERCENTS: Decoding = [/%[0-7][\da-f]|%[c-f][\da-f](?:%[89ab][\da-f]){1,3}/gi, decodePercents];

/** A URL inside another's query is encoded twice. */
const SPELLINGS: readonly (readonly Decoding[])[] = [
  [],
  [BACKSLASHES],
  [MARKUP],
  [PERCENTS],
  [PERCENTS, PERCENTS],
  [BACKSLASHES, PERCENTS],
];

/** Whether echoes of a value are looked for. A row of dots is what a page shows in place of a secret. */
export function canEcho(value: string): boolean {
  return value.length >= SHORTEST_ECHO && /[^\s•●*]/.test(value);
}

/**
 * Finds each secret in a text: as it is, URL-encoded, escaped for JSON, Markdown or HTML, and regrouped with
 * spaces or dashes. Overlapping echoes are all found.
 */
export function echoesIn(text: string, secrets: readonly string[]): Span[] {
  const spans: Span[] = [];
  if (text.length < SHORTEST_ECHO || secrets.length === 0) return spans;
  const { exact, ungrouped } = needlesOf(secrets);
  const searched = new Set<string>();
  for (const spelling of /[%\\&]/.test(text) ? SPELLINGS : [[]]) {
    const decoded = decode(text, spelling);
    if (searched.has(decoded)) continue;
    searched.add(decoded);
    search(text, spelling, exact, spans);
    search(text, [...spelling, SEPARATORS], ungrouped, spans);
  }
  return spans;
}

interface Needles {
  readonly secrets: readonly string[];
  readonly exact: readonly string[];
  readonly ungrouped: readonly string[];
}

/** A snapshot asks about thousands of short texts with the same secrets. */
let latest: Needles = { secrets: [], exact: [], ungrouped: [] };

function needlesOf(secrets: readonly string[]): Needles {
  if (secrets.length !== latest.secrets.length || secrets.some((secret, i) => secret !== latest.secrets[i])) {
    const exact = secrets.filter(canEcho);
    const ungrouped = exact
      .map((secret) => secret.replace(...SEPARATORS))
      .filter(canEcho)
      // Sites show a code in the case that they like. A word in another case is another word.
      .flatMap((secret) => (/\d/.test(secret) ? [secret, secret.toUpperCase(), secret.toLowerCase()] : [secret]));
    latest = { secrets: [...secrets], exact, ungrouped: [...new Set(ungrouped)] };
  }
  return latest;
}

function decode(text: string, decodings: readonly Decoding[]): string {
  return decodings.reduce((written, decoding) => written.replace(...decoding), text);
}

function search(text: string, decodings: readonly Decoding[], needles: readonly string[], found: Span[]): void {
  const decoded = decode(text, decodings);
  let sources: Span[] | undefined;
  for (const needle of needles) {
    for (let at = decoded.indexOf(needle); at >= 0; at = decoded.indexOf(needle, at + 1)) {
      sources ??= sourcesOf(text, decodings);
      found.push(stretch(sources, at, needle.length));
    }
  }
}

/** For each character of the decoded text, the part of the original that it came from. */
function sourcesOf(original: string, decodings: readonly Decoding[]): Span[] {
  let text = original;
  let sources = Array.from({ length: text.length }, (_, start): Span => ({ start, end: start + 1 }));
  for (const [pattern, meaningOf] of decodings) {
    const parts: Span[][] = [];
    let copied = 0;
    text = text.replace(pattern, (written: string, at: number) => {
      const decoded = meaningOf(written);
      parts.push(sources.slice(copied, at), Array(decoded.length).fill(stretch(sources, at, written.length)));
      copied = at + written.length;
      return decoded;
    });
    sources = [...parts, sources.slice(copied)].flat();
  }
  return sources;
}

function stretch(sources: readonly Span[], at: number, length: number): Span {
  return { start: sources[at]?.start ?? 0, end: sources[at + length - 1]?.end ?? Number.MAX_SAFE_INTEGER };
}

/** Decodes percent escapes, or returns the text as it is if they are malformed. */
export function decodePercents(written: string): string {
  try {
    return decodeURIComponent(written);
  } catch {
    return written;
  }
}
