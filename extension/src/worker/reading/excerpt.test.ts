import fc from 'fast-check';
import { encode } from 'gpt-tokenizer/encoding/o200k_base';
import { describe, expect, it } from 'vitest';
import type { Line } from '../../protocol/page-calls/reading';
import { type Excerpt, excerptOf, matchesExcerptOf } from './excerpt';

function table(rows: number, inView: (row: number) => boolean = (row) => row <= 20): Line[] {
  const lines: Line[] = [
    { depth: 0, role: 'heading', name: 'Orders', ref: 'e1' },
    { depth: 0, role: 'table', ref: 'e2', inView: true },
    { depth: 1, role: 'row', states: ['header'], value: 'Order | Customer', ref: 'e3' },
  ];
  for (let row = 1; row <= rows; row++) {
    lines.push(
      { depth: 1, role: 'row', value: `Order ${row} | Customer`, ref: `f${row}`, inView: inView(row) },
      { depth: 2, role: 'button', name: 'Edit', ref: `g${row}`, inView: inView(row) },
    );
  }
  return lines;
}

function follow(excerptAt: (range: Excerpt['rest']) => Excerpt): Excerpt[] {
  const excerpts = [excerptAt(undefined)];
  for (let rest = excerpts[0]?.rest; rest; rest = excerpts.at(-1)?.rest) excerpts.push(excerptAt(rest));
  return excerpts;
}

const outlines = fc
  .array(fc.record({ step: fc.integer({ min: -3, max: 1 }), value: fc.lorem({ maxCount: 3 }), inView: fc.boolean() }), {
    minLength: 1,
    maxLength: 120,
    size: 'max',
  })
  .map((nodes) => {
    let depth = -1;
    return nodes.map(({ step, ...rest }): Line => {
      depth = Math.max(depth + step, 0);
      return { depth, role: 'text', ...rest };
    });
  });

describe('an excerpt', () => {
  it('is the whole outline, with no note, when that fits', () => {
    const { text, rest } = excerptOf(table(1), 3800);
    expect(text.split('\n')).toEqual([
      '- heading "Orders" [ref=e1]',
      '- table [ref=e2]',
      '  - row [header] [ref=e3]: Order | Customer',
      '  - row [ref=f1]: Order 1 | Customer',
      '    - button "Edit" [ref=g1]',
    ]);
    expect(rest).toBeUndefined();
  });

  it('keeps to the budget, starts at the viewport and says what it left out', () => {
    const { text } = excerptOf(
      table(2000, (row) => row >= 900 && row < 920),
      3800,
    );
    expect(encode(text).length).toBeLessThan(4000);
    expect(text).toContain('Order 900 |');
    expect(text).not.toContain('Order 899 |');
    expect(text).toMatch(/\(\d+ lines left out\)/);
  });

  it('reaches every line through its cursors', () => {
    fc.assert(
      fc.property(outlines, fc.integer({ min: 1, max: 300 }), (lines, budget) => {
        const seen = follow((range) => excerptOf(lines, budget, range)).flatMap(({ shownLineIndexes }) => [
          ...shownLineIndexes,
        ]);
        expect(new Set(seen).size).toBe(lines.length);
      }),
      { seed: 1 },
    );
  });

  it('goes on at the same line after lines came in above it', () => {
    const lines = table(500);
    const first = excerptOf(lines, 1000);
    const next = lines[Math.max(...first.shownLineIndexes) + 1];
    const grown: Line[] = [...Array(30).fill({ depth: 0, role: 'text', value: 'News' }), ...lines];
    const second = excerptOf(grown, 1000, first.rest);
    expect(second.text).toContain(`[ref=${next?.ref}]`);
    expect(second.text).not.toContain('Order 21 |');
  });
});

describe('find', () => {
  it('gives a match with its row, the header and the heading', () => {
    expect(matchesExcerptOf(table(2000), 'order  1500', 3800).text.split('\n')).toEqual([
      '1 match:',
      '- heading "Orders" [ref=e1]',
      '- row [header] [ref=e3]: Order | Customer',
      '- row [ref=f1500]: Order 1500 | Customer',
      '  - button "Edit" [ref=g1500]',
    ]);
  });

  it('does not take a ref for text', () => {
    expect(matchesExcerptOf(table(20), 'g15', 3800).text).toMatch(/^No match/);
  });

  it('says that no match is no proof where a list is drawn in part', () => {
    const grid: Line = { depth: 0, role: 'grid', states: ['only 12 of 50 rows drawn; scroll'] };

    expect(matchesExcerptOf([grid], 'Order 40', 3800).text).toContain('the rest was not searched');
    expect(matchesExcerptOf(table(20), 'Order 40', 3800).text).not.toContain('not searched');
  });

  it('says that masked text was not searched', () => {
    const masked: Line = { depth: 0, role: 'text', value: 'Signed by ••••' };

    expect(matchesExcerptOf([masked], 'Tarn', 3800).text).toContain('Masked text (••••) was not searched');
  });

  it('matches a sentence that has a link in it', () => {
    const lines: Line[] = [
      { depth: 0, role: 'text', value: 'Read the' },
      { depth: 0, role: 'link', name: 'terms', ref: 'e1' },
      { depth: 0, role: 'text', value: ', then sign.' },
    ];
    expect(matchesExcerptOf(lines, 'the terms, then', 3800).text).toContain('link "terms"');
  });

  it('reaches every match through its cursors', () => {
    const text = follow((range) => matchesExcerptOf(table(300), 'Edit', 500, range)).map((each) => each.text);
    expect(new Set(text.join().match(/ref=g\d+/g)).size).toBe(300);
  });
});
