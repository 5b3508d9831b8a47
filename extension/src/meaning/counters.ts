// Tells the numbers that count or time something from those that name something.

const COUNTED =
  'count|counter|clicked|like|vote|star|score|total|cart|basket|bag|inbox|unread|tick|time|\\p{L}+[^s\\P{L}]s';
const COUNTERS = new RegExp(
  [
    // Clocks, and times relative to now.
    '\\b\\d+:\\d\\d(?::\\d\\d)?(?:\\.\\d+)?(?: ?[AaPp][Mm]\\b)?',
    '\\b(?:[Jj]ust now|(?:about )?(?:an?|a few|\\d+) ?\\p{L}+ ago)\\b',
    // "Inbox (3)", "2 of 5", "Likes: 3", "40%", "3 likes", "29s"
    '[([]\\d[\\d,]*\\+?[)\\]](?= |$)',
    '\\b\\d+ ?(?:of|/) ?\\d+\\b(?!/)',
    '(?<=: )\\d{1,3}(?:,\\d{3})*(?= |$)',
    '(?<=^|[ (])\\d[\\d.,]*(?: ?%|m?s\\b| (?!euro|dollar|pound)\\p{Ll}+)',
  ].join('|'),
  'gu',
);
const NAMED_COUNTER = new RegExp(`^(${COUNTED}) \\d{1,3}$`, 'iu');

/** A text without its counters and clocks. A number such as that of "Invoice 17" or "report-2.pdf" stays. */
export function withoutCounters(text: string): string {
  if (!/\d|ago|now/.test(text)) return text;
  return text.replace(COUNTERS, '').replace(NAMED_COUNTER, '$1').replace(/ +/g, ' ').trim();
}

/** A text without the small whole numbers that stand by themselves in it. */
export function withoutSmallNumbers(text: string): string {
  return withoutCounters(text)
    .replace(/(?<=^| )[+-]?\d{1,3}\+?$|^\d{1,3}(?= )/g, '')
    .trim();
}

/** Whether a text can name something: it has words beside its counters, or a number too long to be a count. */
export function canName(text: string): boolean {
  return /\p{L}|^#?\d{4,}$|^#\d/u.test(withoutCounters(text)) && !text.endsWith(':');
}
