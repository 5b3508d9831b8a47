import { punctuatedAsCard } from './cards';
import { byteAsCharacter, HAS_BYTES, inEachEncoding } from './encodings';
import { unescapedLayers } from './escapes';
import { type Rewrite, RewrittenText } from './rewritten';
import type { Span } from './spans';
import { isWhole } from './whole-words';

// Finds where a text repeats a secret or private value. An echo is a repeat that differs only in spacing, capitals or
// escapes. A trace is a looser repeat, which may also differ in case, accents and punctuation.

/** Shorter values occur in every text by chance, so they are masked only in their own field. */
export const MIN_ECHO_LENGTH = 3;
const MIN_REGROUPED_LENGTH = 4;

/** The spaces and dashes that group a card number or a code, and the plus that is a space in a query. */
const SEPARATORS: Rewrite = [/[\s+\p{Pd}\p{Cf}]+/gu, () => ''];
/** A form sends each box of a code as a field of its own: `d1=4&d2=8` in a query, `"d1":"4","d2":"8"` in JSON. */
const BETWEEN_FIELDS: Rewrite = [/&[\w.[\]-]{1,40}=|",\s*(?:"[\w.[\]-]{1,40}":\s*)?"/g, () => ''];
/** Everything but letters, digits and the private-use characters that represent bytes (see `encodings.ts`). */
const PUNCTUATION: Rewrite = [/[^\p{L}\p{N}\uf780-\uf7ff]+/gu, () => ''];
/** Converts to upper case and back, so that ß matches SS. */
const CASE_AND_ACCENTS: Rewrite = [
  /[A-Z]|[^\p{ASCII}\P{L}]|\p{M}/gu,
  (letter) => letter.toLowerCase().toUpperCase().toLowerCase().normalize('NFD').replace(/\p{M}/gu, ''),
];

/** How a text may differ from a value and still match it. */
interface MatchRules {
  /** Rewrites both sides before they are compared. */
  readonly fold?: Rewrite;
  /** Separators that may be inserted or removed between the characters. */
  readonly gaps: Rewrite;
  spellingsOf(value: string): string[];
  /** Cached search strings. A snapshot searches thousands of short texts for the same values. */
  cachedNeedles?: Needles;
}

interface Needles {
  readonly values: readonly string[];
  readonly plain: Forms;
  /** Also in legacy encodings. Slow to compute, and needed only for a text that contains raw bytes. */
  withBytes?: Forms;
}

interface Forms {
  readonly exact: readonly string[];
  readonly gapless: readonly string[];
}

const ECHO_RULES: MatchRules = { gaps: SEPARATORS, spellingsOf: echoSpellingsOf };
const TRACE_RULES: MatchRules = {
  fold: CASE_AND_ACCENTS,
  gaps: PUNCTUATION,
  spellingsOf: (value) => [value, value.toUpperCase(), value.toLowerCase()],
};

/** Sites may show a code in either case, and any value in capitals. But "Password" is not an echo of "password". */
function echoSpellingsOf(value: string): string[] {
  if (!canEcho(value)) return [];
  const cases = [value, value.normalize('NFC'), value.toUpperCase(), /\d/.test(value) ? value.toLowerCase() : value];
  const inCsv = value.replaceAll('"', '""');
  return [...cases, inCsv, ...punctuatedAsCard(value)];
}

/** Whether a value is searched for. Short values are not, nor the dots that a page shows in place of a secret. */
export function canEcho(value: string): boolean {
  return value.length >= MIN_ECHO_LENGTH && /[^\s•●*_]/.test(value);
}

/**
 * Finds each value where it is a whole word or number: as it is, in capitals, regrouped with spaces or dashes, and
 * under any mix of URL, HTML and JSON escapes. Overlapping echoes are all found.
 */
export function echoesIn(text: string, values: readonly string[]): Span[] {
  if (text.length < MIN_ECHO_LENGTH) return [];
  return search(text, values, ECHO_RULES, isWhole);
}

/** A quick pre-check that ignores word boundaries. If it is false, the text has no echo. */
export function mayHaveEcho(text: string, values: readonly string[]): boolean {
  return search(text, values, ECHO_RULES, () => true).length > 0;
}

/** Finds what `echoesIn` does, also in any letter case, without accents and with any punctuation, as in a slug. */
export function tracesIn(text: string, values: readonly string[]): Span[] {
  return search(text, values, TRACE_RULES, isWhole);
}

function search(text: string, values: readonly string[], rules: MatchRules, accepts: typeof isWhole): Span[] {
  const spans: Span[] = [];
  if (formsOf(values, rules, false).exact.length === 0) return spans;
  for (const layer of unescapedLayers(new RewrittenText(text))) {
    const { exact, gapless } = formsOf(values, rules, HAS_BYTES.test(layer.text));
    const folded = rules.fold ? layer.with(rules.fold) : layer;
    const find = (haystack: RewrittenText, needles: readonly string[]) => {
      for (const needle of needles) {
        for (let at = haystack.text.indexOf(needle); at >= 0; at = haystack.text.indexOf(needle, at + 1)) {
          const span = haystack.spanIn({ start: at, end: at + needle.length }, folded);
          if (accepts(folded.text, span)) spans.push(folded.spanIn(span));
        }
      }
    };
    find(folded, exact);
    find(folded.with(rules.gaps), gapless);
    const joined = /[&"]/.test(folded.text) ? folded.with(BETWEEN_FIELDS) : folded;
    if (joined !== folded) find(joined, gapless);
  }
  return spans;
}

function formsOf(values: readonly string[], rules: MatchRules, hasBytes: boolean): Forms {
  let needles = rules.cachedNeedles;
  if (!needles || !isSameList(needles.values, values)) {
    needles = { values, plain: formsOfSpellings(values.flatMap(rules.spellingsOf), rules) };
  }
  rules.cachedNeedles = needles = needles.values === values ? needles : { ...needles, values };
  if (!hasBytes) return needles.plain;
  needles.withBytes ??= formsOfSpellings([...new Set(values.flatMap(rules.spellingsOf))].flatMap(withBytes), rules);
  return needles.withBytes;
}

/** A spelling in each encoding, as raw bytes (in a file) and percent-encoded (in a URL, where some are valid UTF-8). */
function withBytes(spelling: string): string[] {
  return [
    spelling,
    ...inEachEncoding(spelling, (bytes) => bytes.map(byteAsCharacter).join('')),
    ...inEachEncoding(spelling, (bytes) => bytes.map((byte) => `%${byte.toString(16)}`).join('')),
  ];
}

/** The text is unescaped before the search, so a value that looks escaped is also searched for unescaped. */
function formsOfSpellings(spellings: string[], { fold, gaps }: MatchRules): Forms {
  const forms = [...new Set(spellings)]
    .flatMap((spelling) =>
      unescapedLayers(new RewrittenText(spelling)).filter(({ text }, i) => i === 0 || canEcho(text)),
    )
    .map((layer) => (fold ? layer.with(fold) : layer).text)
    .filter(Boolean);
  const gapless = forms.map((form) => form.replace(...gaps));
  return {
    exact: [...new Set(forms)],
    gapless: [...new Set(gapless.filter((form) => form.length >= MIN_REGROUPED_LENGTH && canEcho(form)))],
  };
}

function isSameList(one: readonly string[], other: readonly string[]): boolean {
  return one === other || (one.length === other.length && one.every((value, i) => value === other[i]));
}
