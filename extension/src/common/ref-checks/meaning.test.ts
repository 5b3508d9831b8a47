import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findMeaningChange, type Meaning } from './meaning';
import { isSameRow, type ListedRow } from './rows';

/** Rows as `name | cell`, with `[caption]` for a button and `{value}` for a field. */
function listed(lines: string[], index = 0): ListedRow {
  const list = lines.map((line) => {
    const cells = line.split(' | ');
    const inside = (open: string) => cells.filter((cell) => cell[0] === open).map((cell) => cell.slice(1, -1));
    return { texts: cells.filter((cell) => !/^[[{]/.test(cell)), captions: inside('['), values: inside('{'), key: '' };
  });
  return { row: list[index] as ListedRow['row'], list };
}

const meaning = (parts: Partial<Meaning>): Meaning => ({
  label: '',
  isField: false,
  target: '',
  section: [],
  ...parts,
});

describe('a row', () => {
  it.each([
    [
      ['Tea | 3', 'Jam | 5'],
      ['Tea | 4', 'Jam | 5'],
    ],
    [
      ['Tea: 3 in the basket', 'Jam: 5 in the basket'],
      ['Tea: 4 in the basket', 'Jam: 5 in the basket'],
    ],
    [
      ['Backup | 12:00:01', 'Sync | 12:00:01'],
      ['Backup | 12:00:02', 'Sync | 12:00:02'],
    ],
    [
      ['just now | Ada', '5 min ago | Bo'],
      ['1 min ago | Ada', '6 min ago | Bo'],
    ],
    [
      ['Build | Running', 'Test | Waiting'],
      ['Build | Passed', 'Test | Waiting'],
    ],
    [
      ['Ada | [Follow]', 'Bo | [Unfollow]'],
      ['Ada | [Unfollow]', 'Bo | [Follow]'],
    ],
    [
      ['Inbox (3)', 'Spam'],
      ['Inbox', 'Spam'],
    ],
    [
      ['Tea', 'Jam'],
      ['Tea | Sold out', 'Jam', 'Oil'],
    ],
    [
      ['notes.txt', 'b.txt'],
      ['{notes.txt} | [Save]', 'b.txt'],
    ],
    [
      ['Annual report', 'Budget'],
      ['Annual | rep | ort', 'Budget'],
    ],
    [
      ['a.zip 1.2 MB', 'b: running'],
      ['a.zip 4.8 MB', 'b: done'],
    ],
    [
      ['job-a | Running', 'job-b | Waiting'],
      ['job-a | Done', 'job-b | Running'],
    ],
    [
      ['b: running', 'c: done'],
      ['b: done', 'c: done'],
    ],
  ])('stays the same from %j to %j', (before, now) => {
    expect(isSameRow(listed(before), listed(now), false)).toBe(true);
  });

  it.each([
    [
      ['a.txt', 'b.txt'],
      ['new.txt', 'a.txt', 'b.txt'],
    ],
    [['Invoice 17'], ['Invoice 18']],
    [
      ['report-1.pdf', 'taxes.pdf'],
      ['report-2.pdf', 'taxes.pdf'],
    ],
    [
      ['Untitled (1)', 'Untitled (2)'],
      ['Untitled (3)', 'Untitled (4)'],
    ],
    [
      ['1001 | 0', '1002 | 10'],
      ['1013 | 0', '1014 | 10'],
    ],
    [
      ['17 | 0', '18 | 10'],
      ['29 | 0', '30 | 10'],
    ],
    [
      ['1 | Ada', '2 | Bo'],
      ['1 | Cy', '2 | Di'],
    ],
    [
      ['Slot A | Ada', 'Slot B | Bo'],
      ['Slot A | Bo', 'Slot B | Ada'],
    ],
    [
      ['Ada | 10.00', 'Bo | 20.00'],
      ['Ada | 30.00', 'Ada | 10.00', 'Bo | 20.00'],
    ],
    [
      ['09:00 | [Book]', '09:30 | [Book]'],
      ['09:30 | [Book]', '10:00 | [Book]'],
    ],
    [
      ['[a.txt] | [Delete]', '[b.txt] | [Delete]'],
      ['[c.txt] | [Delete]', '[d.txt] | [Delete]'],
    ],
    [
      ['{Tea} | [Delete]', '{Jam} | [Delete]'],
      ['{Oil} | [Delete]', '{Tea} | [Delete]'],
    ],
    [['File: | a.txt'], ['File: | b.txt']],
    [
      ['3 May | old.txt', '4 May | b.txt'],
      ['3 May | new.txt', '4 May | c.txt'],
    ],
    [['#1 | old.txt'], ['#1 | new.txt']],
    [['Order: 17'], ['Order: 18']],
    [['12 apples'], ['3 oranges']],
  ])('is a different row after changing from %j to %j', (before, now) => {
    expect(isSameRow(listed(before), listed(now), false)).toBe(false);
  });

  it('keeps its identity when the agent fills it, but not when the next row takes its place', () => {
    const before = listed(['{Tea} | {1} | 3.00', '{Jam} | {1} | 5.00']);
    expect(isSameRow(before, listed(['{Tea} | {2} | 6.00', '{Jam} | {1} | 5.00']), true)).toBe(true);
    expect(isSameRow(before, listed(['{Jam} | {1} | 5.00']), true)).toBe(false);
  });

  it('is the same exactly if it shows the same record, however the list is shuffled and counted', () => {
    const records = fc.uniqueArray(fc.stringMatching(/^[A-Z][a-z]{2,5}(-\d\.pdf| \d{4})?$/), { minLength: 2 });
    const property = fc.property(
      records.chain((names) => fc.tuple(fc.constant(names), fc.shuffledSubarray(names, { minLength: 1 }))),
      fc.nat(500),
      fc.boolean(),
      ([before, now], count, wasActedOn) => {
        const lines = (names: string[], n: number) => names.map((name, i) => `${i + 1} | ${name} | ${n + i} views`);
        for (const index of now.keys()) {
          const verdict = isSameRow(listed(lines(before, 1), index), listed(lines(now, count), index), wasActedOn);
          expect(verdict).toBe(before[index] === now[index]);
        }
      },
    );
    fc.assert(property, { seed: 10 });
  });
});

describe('a label', () => {
  const change = (was: string, is: string, explained = {}) =>
    findMeaningChange(meaning({ label: was }), meaning({ label: is }), explained);

  it.each([
    ['Inbox', 'Inbox (1)'],
    ['1 like', '2 likes'],
    ['Likes 9', 'Likes 10'],
    ['Count: 0', 'Count: 1'],
    ['Send again in 29s', 'Send again in 28s'],
    ['Clock 9:59:59', 'Clock 10:00:00'],
    ['3', '4'],
    ['Visitors online 1204', 'Visitors online 1205'],
    ['Play', 'Pause'],
    ['Follow', 'Following'],
    ['Mute all', 'Unmute all'],
  ])('may go from %s to %s', (was, is) => {
    expect(change(was, is)).toBeUndefined();
  });

  it.each([
    ['Save draft', 'Delete all'],
    ['Delete order 17', 'Delete order 18'],
    ['Pay 20 EUR', 'Pay 2000 EUR'],
    ['Pay $20 now', 'Pay $90 now'],
    ['Delete 1 file', 'Delete 250 files'],
    ['pay 5 kr', 'pay 5000 kr'],
    ['Show draft', 'Hide contract'],
  ])('may not go from %s to %s by itself', (was, is) => {
    expect(change(was, is)).toBe('label');
  });

  it("may be toggled by the agent's click, but not replaced by its neighbour's", () => {
    expect(change('An', 'Aus', { actedOnElement: true })).toBeUndefined();
    const before = meaning({ label: 'Remove red', peers: listed(['[Remove red]', '[Remove blue]']) });
    const now = meaning({ label: 'Remove blue', peers: listed(['[Remove blue]']) });
    expect(findMeaningChange(before, now, { actedOnElement: true })).toBe('label');
  });
});

it('a link with a new target counts as changed', () => {
  expect(findMeaningChange(meaning({ target: '/a' }), meaning({ target: '/b' }), {})).toBe('target');
});

it("a pane's heading may change only where the agent sees it", () => {
  const [before, now] = [meaning({ section: ['Invoice 17'] }), meaning({ section: ['Invoice 18'] })];
  expect(findMeaningChange(before, now, {})).toBe('section');
  expect(findMeaningChange(before, now, { knowsSection: true })).toBeUndefined();
});
