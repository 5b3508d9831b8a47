export interface Day {
  year: number;
  month: number;
  day: number;
}

export function parseDay(iso: string): Day | undefined {
  const [year, month, day] = /^(\d{4})-(\d\d)-(\d\d)$/.exec(iso)?.slice(1).map(Number) ?? [];
  return year && month && day ? { year, month, day } : undefined;
}

/** An ISO date written as a hint such as `DD.MM.YYYY` asks. Any other value, or no hint, leaves it as it is. */
export function inFormat(value: string, hint: string): string {
  const [year = '', month = '', day = ''] = value.split('-');
  const format = /\b(dd?|tt|jj|mm?|y{2,4}|[ja]{4})([./ -])(dd?|tt|mm?)\2(dd?|y{2,4}|[ja]{4})\b/i.exec(hint)?.[0];
  if (!parseDay(value) || !format) return value;
  return format.replace(/[a-z]+/gi, (part) => {
    if (/^m/i.test(part)) return month;
    return part.length === 4 || /^y/i.test(part) ? year.slice(-part.length) : day;
  });
}

/** Whether a text shows an ISO date, with its parts in any of the usual orders. */
export function showsDate(text: string, iso: string): boolean {
  const wanted = parseDay(iso);
  return wanted !== undefined && daysIn(text).some((each) => compareDays(each, wanted) === 0);
}

export function compareDays(a: Day, b: Day): number {
  return a.year - b.year || a.month - b.month || a.day - b.day;
}

/** The days that a text may mean: two, if only custom tells its month from its day. */
export function daysIn(text: string, language = 'en'): Day[] {
  const [a = 0, b = 0, c = 0, ...more] = text.match(/\d+/g)?.map(Number) ?? [];
  const named = monthIn(text, language);
  if (named) return b === 0 ? [] : [{ year: Math.max(a, b), month: named, day: Math.min(a, b) }];
  if (c === 0 || more.length > 0) return [];
  if (a > 31) return [{ year: a, month: b, day: c }];
  const year = c < 100 ? 2000 + c : c;
  return [
    { year, month: a, day: b },
    { year, month: b, day: a },
  ].filter(({ month }) => month <= 12);
}

const monthNames = new Map<string, string[][]>();

export function monthIn(text: string, language: string): number | undefined {
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const index = namesOfMonths(language).findIndex((names) => names.some((name) => words.some((word) => word === name)));
  return index < 0 ? undefined : index + 1;
}

function namesOfMonths(language: string): string[][] {
  const locales = ['en', /^[a-z]{2,3}\b/i.exec(language)?.[0] ?? 'en'];
  const names =
    monthNames.get(language) ??
    Array.from({ length: 12 }, (_, month) =>
      locales.flatMap((locale) =>
        (['long', 'short'] as const).map((style) =>
          new Date(2000, month).toLocaleString(locale, { month: style }).toLowerCase().replace('.', ''),
        ),
      ),
    );
  monthNames.set(language, names);
  return names;
}
