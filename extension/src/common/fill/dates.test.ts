import fc from 'fast-check';
import { expect, it } from 'vitest';
import { formatDate, monthsIn, showsDate } from './dates';

it.each([
  ['DD/MM/YYYY', '04/03/2031'],
  ['Due (mm-dd-yy)', '03-04-31'],
  ['TT.MM.JJJJ', '04.03.2031'],
  ['jj/mm/aaaa', '04/03/2031'],
  ['__.__.____', '04.03.2031'],
])('the hint %s asks for %s', (hint, spelling) => expect(formatDate('2031-03-04', hint)).toEqual([spelling]));

it('tries ISO first if the hint does not give the order of day and month', () => {
  expect(formatDate('2031-03-04', '__/__/____')[0]).toBe('2031-03-04');
});

it('recognises each format that it produces, and never as the next day', () => {
  const dates = fc.date({ min: new Date('1950-01-01'), max: new Date('2049-01-01'), noInvalidDate: true });
  const iso = (time: number) => new Date(time).toISOString().slice(0, 10);
  fc.assert(
    fc.property(dates, (date) => {
      for (const spelling of formatDate(iso(date.getTime()), '')) {
        expect(showsDate(spelling, iso(date.getTime()))).toBe(true);
        expect(showsDate(spelling, iso(date.getTime() + 86_400_000))).toBe(false);
      }
    }),
    { seed: 4 },
  );
});

it.each([
  ['Tue, Mar 4', 'en'],
  ['March 4th, 2031 12:00', 'en'],
  ['4. März 2031', 'de'],
  ['4 марта 2031', 'ru'],
  ['2031年3月4日', 'ja'],
])('%s is the date', (text, language) => expect(showsDate(text, '2031-03-04', language)).toBe(true));

it('reads the headings of two months side by side', () => {
  expect(monthsIn('December 2030 January 2031 Su Mo 1 2', 'en')).toEqual([
    { year: 2030, month: 12 },
    { year: 2031, month: 1 },
  ]);
});
