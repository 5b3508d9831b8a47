import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toCsv } from './csv';

/** Parses by the grammar of RFC 4180. */
function parse(csv: string): string[][] {
  const rows: string[][] = [[]];
  for (const [, quoted, plain, end] of csv.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/gy)) {
    rows.at(-1)?.push(quoted?.replaceAll('""', '"') ?? plain ?? '');
    if (end !== ',') rows.push([]);
  }
  return rows.slice(0, -1);
}

test('any table is read back, with no cell that starts a formula', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a1é😀",;\r\n\t =+-@') });
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 1 })), (rows) => {
      const parsed = parse(toCsv(rows));
      expect(parsed.map((row) => row.map((each) => each.replace(/^'/, '')))).toEqual(rows);
      for (const each of parsed.flat()) expect(each).not.toMatch(/^(?:[=+@\t\r]|-.*[^\d, ])/s);
    }),
    { seed: 7331, numRuns: 500 },
  );
});

test.each(['-5', '-0.5', '-.5', '-1,234.50', '-1 234,5', '-3e-7', '-12%', '-$4.00', '-4 €'])(
  '%s stays a number',
  (cell) => {
    expect(parse(toCsv([[cell]]))).toEqual([[cell]]);
  },
);

test.each(['=1+1', '+1 555 0100', '-2+3', '-1-1', '-A1', '-', '@SUM(A1)', '\t1', ' =1', '＝1'])(
  '%j stays text',
  (cell) => {
    expect(parse(toCsv([[cell]]))).toEqual([[`'${cell}`]]);
  },
);

test('a row of one empty cell is not an empty line', () => {
  expect(toCsv([['']])).toBe('""\r\n');
});
