// Formats and parses the dates that date fields and calendars show.

export interface Month {
  year: number;
  month: number;
}

export interface Day extends Month {
  day: number;
}

const FORMAT = /\b(dd?|tt|jj|mm?|y{2,4}|[ja]{4})([./ -])(dd?|tt|mm?)\2(dd?|y{2,4}|[ja]{4})\b/i;
/** Wherever dates are written with dots, the day comes first. */
const DOTTED = /(^|\s)[\d_]{2}\.[\d_]{2}\.[\d_]{4}($|\s)/;
const USUAL_FORMATS = ['yyyy-mm-dd', 'mm/dd/yyyy', 'dd/mm/yyyy', 'dd.mm.yyyy', 'dd-mm-yyyy'];

export function parseDay(iso: string): Day | undefined {
  const [year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(iso)?.slice(1).map(Number) ?? [];
  return year && month && day && month <= 12 && day <= 31 ? { year, month, day } : undefined;
}

/**
 * The texts to try typing for an ISO date: in the format that `hint` names, or else in the usual formats, ISO first.
 */
export function formatDate(iso: string, hint: string): string[] {
  const [year = '', month = '', day = ''] = iso.split('-');
  const hinted = FORMAT.exec(hint)?.[0] ?? (DOTTED.test(hint) ? 'dd.mm.yyyy' : undefined);
  const formatted = (hinted ? [hinted] : USUAL_FORMATS).map((format) =>
    format.replace(/[a-z]+/gi, (part) => {
      if (/^m/i.test(part)) return month;
      return part.length === 4 || /^y/i.test(part) ? year.slice(-part.length) : day;
    }),
  );
  return [...new Set(formatted)];
}

/** Whether a text shows an ISO date, with its parts in any of the usual orders, and perhaps without the year. */
export function showsDate(text: string, iso: string, language = 'en'): boolean {
  const wanted = parseDay(iso);
  if (!wanted) return false;
  const dated = text.replace(/\d\d?:\d\d.*/, '');
  const days = daysIn(dated, language);
  return (days.length > 0 ? days : daysIn(`${dated} ${wanted.year}`, language)).some(
    (each) => each.day === wanted.day && monthsBetween(each, wanted) === 0,
  );
}

export function monthsBetween(from: Month, to: Month): number {
  return (to.year - from.year) * 12 + to.month - from.month;
}

/** The dates that a text may mean. There are several if the order of day and month, or the century, is ambiguous. */
export function daysIn(text: string, language = 'en'): Day[] {
  const [a = 0, b = 0, c = 0, ...more] = text.match(/\d+/g)?.map(Number) ?? [];
  const named = namedMonths(text, language).at(-1);
  if (named) return b === 0 ? [] : [{ year: Math.max(a, b), month: named, day: Math.min(a, b) }];
  if (c === 0 || more.length > 0) return [];
  if (a > 31) return [{ year: a, month: b, day: c }];
  return (c < 100 ? [2000 + c, 1900 + c] : [c])
    .flatMap((year) => [
      { year, month: a, day: b },
      { year, month: b, day: a },
    ])
    .filter(({ month }) => month <= 12);
}

/** The months that the headings of a calendar name, as in `March 2031` or `2031年3月`. */
export function monthsIn(text: string, language: string): Month[] {
  const years = text.match(/(?<!\d)[12]\d{3}(?!\d)/g)?.map(Number) ?? [];
  const numbered = [...text.matchAll(/(\d\d?)\s*[月월]/g)].map((match) => Number(match[1]));
  const months = numbered.length > 0 ? numbered : namedMonths(text, language);
  return months.slice(0, years.length).map((month, i) => ({ year: years[i] ?? 0, month }));
}

function namedMonths(text: string, language: string): number[] {
  const names = namesOfMonths(language);
  return (text.toLowerCase().match(/\p{L}+/gu) ?? []).flatMap((word) => names.get(word) ?? []);
}

const monthNames = new Map<string, Map<string, number>>();

function namesOfMonths(language: string): Map<string, number> {
  let names = monthNames.get(language);
  if (names) return names;
  names = new Map();
  // Some languages inflect a month's name when a day comes before it.
  const styles = [{ month: 'long' }, { month: 'short' }, { month: 'long', day: 'numeric' }] as const;
  for (const locale of ['en', /^[a-z]{2,3}\b/i.exec(language)?.[0] ?? 'en']) {
    for (const format of styles.map((style) => new Intl.DateTimeFormat(locale, style))) {
      for (let month = 1; month <= 12; month++) {
        const name = format.formatToParts(new Date(2000, month - 1)).find(({ type }) => type === 'month');
        if (name) names.set(name.value.toLowerCase().replace('.', ''), month);
      }
    }
  }
  monthNames.set(language, names);
  return names;
}
