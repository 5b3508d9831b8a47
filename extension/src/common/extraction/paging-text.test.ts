import { expect, test } from 'vitest';
import { directionOf, isLoadingText, limitIn, totalIn } from './paging-text';

test.each([
  ['Showing 1 to 10 of 1,057 entries', 1057],
  ['1–25 of 137', 137],
  ['Showing 20 of 64', 64],
  ['Orders\n312 results', 312],
  ['Page 1 of 7', undefined],
  ['0 of 12 rows selected', undefined],
  ['Show 10 entries', undefined],
])('the total in %j is %s', (text, total) => {
  expect(totalIn(text)).toBe(total);
});

test.each([
  ['Query returning more than 1,000 rows', 1000],
  ['Only the first 500 results are shown.', 500],
  ['200+ matches', 200],
  ['Orders of more than 100 euros', undefined],
])('the limit in %j is %s', (text, limit) => {
  expect(limitIn(text)).toBe(limit);
});

test.each([
  ['Next ›', 'later'],
  ['Go to next page', 'later'],
  ['Load 20 more', 'later'],
  ['»', 'later'],
  ['« Previous', 'earlier'],
  ['Next steps', undefined],
  ['More', undefined],
])('a control named %j leads %s', (label, direction) => {
  expect(directionOf(label)).toBe(direction);
});

test('a loading notice is told from a value', () => {
  expect(['Loading…', 'Loading more rows...', 'Loading dock 4'].map(isLoadingText)).toEqual([true, true, false]);
});
