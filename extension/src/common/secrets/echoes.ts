import { punctuatedAsCard } from './cards';
import { byteAsCharacter, HAS_BYTES, inEachEncoding } from './encodings';
import { layersOf } from './escapes';
import { type Rewrite, Rewritten } from './rewritten';
import type { Span } from './spans';
import { isWhole } from './whole-words';

/** Shorter values are in every text by chance, so they are masked in their own field only. */
export const SHORTEST_ECHO = 3;
const SHORTEST_REGROUPED = 4;

/** The spaces and dashes that group a card number or a code, and the plus that is a space in a query. */
const SEPARATORS: Rewrite = [/[\s+\p{Pd}\p{Cf}]+/gu, () => ''];
/** A form sends each box of a code as a field of its own: `d1=4&d2=8` in a query, `"d1":"4","d2":"8"` in JSON. */
const BETWEEN_FIELDS: Rewrite = [/&[\w.[\]-]{1,40}=|",\s*(?:"[\w.[\]-]{1,40}":\s*)?"/g, () => ''];
/** All that is no letter or digit, short of the bytes of an unknown encoding. */
const PUNCTUATION: Rewrite = [/[^\p{L}\p{N}\uf780-\uf7ff]+/gu, () => ''];
/** By way of the capitals, so that ß meets SS. */
const CASE_AND_ACCENTS: Rewrite = [
  /[A-Z]|[^\p{ASCII}\P{L}]|\p{M}/gu,
  (letter) => letter.toLowerCase().toUpperCase().toLowerCase().normalize('NFD').replace(/\p{M}/gu, ''),
];

/** How far a text may differ from a value and still repeat it. */
interface Likeness {
  /** Rewrites both sides before they are compared. */
  readonly fold?: Rewrite;
  /** What may come and go between the characters. */
  readonly gaps: Rewrite;
  spellingsOf(value: string): string[];
  /** A snapshot asks about thousands of short texts with the same values. */
  latest?: Needles;
}

interface Needles {
  readonly values: readonly string[];
  readonly plain: Forms;
  /** With the older encodings too. Costly, and needed only for a text that has such bytes. */
  withBytes?: Forms;
}

interface Forms {
  readonly exact: readonly string[];
  readonly gapless: readonly string[];
}

const AS_ECHO: Likeness = { gaps: SEPARATORS, spellingsOf: echoSpellingsOf };
const AS_TRACE: Likeness = {
  fold: CASE_AND_ACCENTS,
  gaps: PUNCTUATION,
  spellingsOf: (value) => [value, value.toUpperCase(), value.toLowerCase()],
};

/** Sites show a code in the case that they like, and anything in capitals. "Password" is no echo of "password". */
function echoSpellingsOf(value: string): string[] {
  if (!canEcho(value)) return [];
  const cases = [value, value.normalize('NFC'), value.toUpperCase(), /\d/.test(value) ? value.toLowerCase() : value];
  const inCsv = value.replaceAll('"', '""');
  return [...cases, inCsv, ...punctuatedAsCard(value)];
}

/** Whether echoes of a value are looked for. A row of dots is what a page shows in place of a secret. */
export function canEcho(value: string): boolean {
  return value.length >= SHORTEST_ECHO && /[^\s•●*_]/.test(value);
}

/**
 * Finds each value where it is a whole word or number: as it is, in capitals, regrouped with spaces or dashes, and
 * under any mix of URL, HTML and JSON escapes. Overlapping echoes are all found.
 */
export function echoesIn(text: string, values: readonly string[]): Span[] {
  if (text.length < SHORTEST_ECHO) return [];
  return search(text, values, AS_ECHO, isWhole);
}

/** False only if the text has no echo, wherever its words begin and end. */
export function mayHaveEcho(text: string, values: readonly string[]): boolean {
  return search(text, values, AS_ECHO, () => true).length > 0;
}

/** Finds what `echoesIn` does, also in any letter case, without accents and with any punctuation, as in a slug. */
export function tracesIn(text: string, values: readonly string[]): Span[] {
  return search(text, values, AS_TRACE, isWhole);
}

function search(text: string, values: readonly string[], likeness: Likeness, counts: typeof isWhole): Span[] {
  const spans: Span[] = [];
  if (formsOf(values, likeness, false).exact.length === 0) return spans;
  for (const layer of layersOf(new Rewritten(text))) {
    const { exact, gapless } = formsOf(values, likeness, HAS_BYTES.test(layer.text));
    const folded = likeness.fold ? layer.with(likeness.fold) : layer;
    const find = (within: Rewritten, needles: readonly string[]) => {
      for (const needle of needles) {
        for (let at = within.text.indexOf(needle); at >= 0; at = within.text.indexOf(needle, at + 1)) {
          const span = within.spanIn({ start: at, end: at + needle.length }, folded);
          if (counts(folded.text, span)) spans.push(folded.spanIn(span));
        }
      }
    };
    find(folded, exact);
    find(folded.with(likeness.gaps), gapless);
    const joined = /[&"]/.test(folded.text) ? folded.with(BETWEEN_FIELDS) : folded;
    if (joined !== folded) find(joined, gapless);
  }
  return spans;
}

function formsOf(values: readonly string[], likeness: Likeness, hasBytes: boolean): Forms {
  let needles = likeness.latest;
  if (!needles || !isSameList(needles.values, values)) {
    needles = { values, plain: formsOfSpellings(values.flatMap(likeness.spellingsOf), likeness) };
  }
  likeness.latest = needles = needles.values === values ? needles : { ...needles, values };
  if (!hasBytes) return needles.plain;
  needles.withBytes ??= formsOfSpellings(
    [...new Set(values.flatMap(likeness.spellingsOf))].flatMap(withBytes),
    likeness,
  );
  return needles.withBytes;
}

/** As a file holds the bytes, and as a URL does, where some may happen to be valid UTF-8. */
function withBytes(spelling: string): string[] {
  return [
    spelling,
    ...inEachEncoding(spelling, (bytes) => bytes.map(byteAsCharacter).join('')),
    ...inEachEncoding(spelling, (bytes) => bytes.map((byte) => `%${byte.toString(16)}`).join('')),
  ];
}

/** A value that itself looks escaped loses those escapes with the text's, so it is looked for in that form too. */
function formsOfSpellings(spellings: string[], { fold, gaps }: Likeness): Forms {
  const forms = [...new Set(spellings)]
    .flatMap((spelling) => layersOf(new Rewritten(spelling)).filter(({ text }, i) => i === 0 || canEcho(text)))
    .map((layer) => (fold ? layer.with(fold) : layer).text)
    .filter(Boolean);
  const gapless = forms.map((form) => form.replace(...gaps));
  return {
    exact: [...new Set(forms)],
    gapless: [...new Set(gapless.filter((form) => form.length >= SHORTEST_REGROUPED && canEcho(form)))],
  };
}

function isSameList(one: readonly string[], other: readonly string[]): boolean {
  return one === other || (one.length === other.length && one.every((value, i) => value === other[i]));
}
