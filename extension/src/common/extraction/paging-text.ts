// Recognises what pages write about their paging. The words are English; arrows and ARIA work in any language.

const NUMBER = String.raw`(\d{1,3}(?:[,. ]\d{3})+|\d+)`;
const NOUN = '(?:results|rows|records|entries|items|matches)';
const TOTALS = [
  String.raw`\d\s*(?:-|–|—|to)\s*[\d,.]+\s+(?:\w+\s+)?(?:out )?of\s+(?:about\s+)?${NUMBER}`,
  String.raw`\b(?:showing|displaying|loaded)\s+(?:the\s+)?(?:first\s+)?[\d,.]+\s+(?:\w+\s+)?(?:out )?of\s+${NUMBER}`,
  String.raw`\d\s+of\s+${NUMBER}\s+${NOUN}\b(?! selected)`,
  String.raw`^(?:about |found |total:? )?${NUMBER}\s+${NOUN}(?: found| in total)?\.?$`,
].map((pattern) => new RegExp(pattern, 'im'));

const LIMIT = new RegExp(
  String.raw`\b(?:more than|first|limited to|truncated (?:to|at|after))\s+${NUMBER}\s+${NOUN}\b|${NUMBER}\+\s+${NOUN}\b`,
  'i',
);

const LATER =
  /^(?:go to (?:the )?)?(?:(?:next|older)(?: \d+)?(?: (?:page|posts|results|entries|rows|items))?|(?:load|show|view|see) (?:\d+ )?more(?: \w+)?|more(?: results| rows| items))$/;
const EARLIER = /^(?:go to (?:the )?)?(?:prev|previous|newer)(?: \d+)?(?: (?:page|posts|results|entries|rows|items))?$/;

/** The number of rows in a text such as "1–20 of 137". */
export function totalIn(text: string): number | undefined {
  return countOf(TOTALS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean));
}

/** The number of rows at which a result was cut off, in a text such as "More than 1,000 rows". */
export function limitIn(text: string): number | undefined {
  const [, afterWords, beforePlus] = LIMIT.exec(text) ?? [];
  return countOf(afterWords ?? beforePlus);
}

function countOf(digits: string | undefined): number | undefined {
  return digits === undefined ? undefined : Number(digits.replace(/\D/g, ''));
}

/** The numbers in a text such as "Page 2 of 7". */
export function pageNumbersIn(text: string): { current: number; last: number } | undefined {
  const [, current, last] = /\bpage\s+(\d+)\s*(?:of|\/)\s*(\d+)/i.exec(text) ?? [];
  return last ? { current: Number(current), last: Number(last) } : undefined;
}

/** Which way a control with this label pages, if it does. */
export function directionOf(label: string): 'later' | 'earlier' | undefined {
  const words = label
    .toLowerCase()
    .replace(/\(.*\)|[^\p{L}\p{N}]+/gu, ' ')
    .trim();
  if (LATER.test(words) || /^[›»>→]{1,2}$/.test(label)) return 'later';
  return EARLIER.test(words) || /^[‹«<←]{1,2}$/.test(label) ? 'earlier' : undefined;
}

/** Whether a text only says that something is loading. */
export function isLoadingText(text: string): boolean {
  return /^(?:(?:loading|fetching)(?: more)?(?: \w+)?(?: \d+)? ?(?:…|\.{3})|loading(?: more(?: \w+)?)?|please wait\W*|…|\.{3})$/i.test(
    text,
  );
}
