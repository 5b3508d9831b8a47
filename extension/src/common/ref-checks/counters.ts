// Separates the changing parts of a text (counters, clocks, statuses) from the parts that identify something.

/** Clocks, countdowns, times relative to now, and a count in brackets: "Inbox (3)". */
const TIMES_AND_BADGES =
  /\b\d+:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[ap]m\b)?|\bjust now\b|\b(?:about )?(?:an?|a few|\d+) ?[a-z]+ ago\b|\b\d+ ?(?:m?s|secs?|seconds?|mins?|minutes?)\b|(?<=\bin )\d+$|[([]\d[\d,]*\+?[)\]](?= |$)/gi;
/** "2 of 5", "Likes: 3", "40%", "1.2 MB" */
const MEASURES = /\b\d+ ?(?:of|\/) ?\d+\b(?!\/)|(?<=: )\d{1,3}(?:,\d{3})*(?= |$)|\b\d[\d.,]* ?(?:%|[kKMG]i?B\b)/g;
/** "3 likes". The noun is captured, so that it can be kept. */
const COUNT_BEFORE_NOUN = /(?<=^|[ (])\d[\d.,]* (\p{Ll}+?)s?(?!\p{L})/gu;
/** "Likes 3" */
const COUNT_AFTER_NOUN =
  /(?<=\b(?:count|counter|clicked|like|vote|star|score|total|cart|basket|bag|inbox|unread|online|tick|time|[a-z]+[a-rt-z]s)) \d{1,6}$/i;
/** Next to these words a number is a record id, an amount of money or a count of things to delete, so it is kept. */
const NUMBER_MATTERS =
  /\b(?:del|delete|remove|erase|pay|buy|send|transfer|refund|charge|order|invoice|ticket|id|no|euros?|dollars?|pounds?|kr)\b/i;
const STATUS =
  /\b(?:new|open|closed|idle|busy|ready|waiting|pending|queued|planned|starting|running|live|paused|stopped|done|over|finished|completed?|passed|failed|ok|error|saving|saved|unsaved|loading|loaded|syncing|synced|uploading|uploaded|processing|shipped|paid|sent|read|unread|online|offline|away|active|inactive|enabled|disabled|on|off|connected|disconnected|in progress)(?:…|\.{1,3})?$/i;

/** A text without its counters and clocks. A number such as that of "Invoice 17" or "Pay 20" stays. */
export function withoutCounters(text: string): string {
  if (!/\d|ago|now/.test(text)) return text;
  const rest = text.replace(TIMES_AND_BADGES, '');
  const kept = NUMBER_MATTERS.test(rest)
    ? rest
    : rest.replace(MEASURES, '').replace(COUNT_BEFORE_NOUN, '$1').replace(COUNT_AFTER_NOUN, '');
  return kept.replace(/ +/g, ' ').trim();
}

/** Like `withoutCounters`, and also removes a trailing status, as in "Backup: running". */
export function withoutStatus(text: string): string {
  const rest = withoutCounters(text);
  const stem = rest.replace(STATUS, '');
  return stem === '' || /[:(–—-] ?$/.test(stem) ? stem : rest;
}

/** Whether a text ends in a status word, as "All changes saved" does. */
export function endsInStatus(text: string): boolean {
  return STATUS.test(text);
}

/** Like `withoutCounters`, and also removes a leading or trailing integer of up to three digits. */
export function withoutSmallNumbers(text: string): string {
  const rest = withoutCounters(text);
  return NUMBER_MATTERS.test(rest) ? rest : rest.replace(/(?<=^| )[+-]?\d{1,3}\+?$|^\d{1,3}(?= )/g, '').trim();
}

/** Whether a text can identify a record: it has words besides its counters, or a number too long to be a count. */
export function isIdentifying(text: string): boolean {
  return /\p{L}|^#?\d{4,}$|^#\d/u.test(withoutStatus(text)) && !text.endsWith(':');
}
