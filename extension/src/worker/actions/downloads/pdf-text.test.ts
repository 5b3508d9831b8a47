import { describe, expect, it } from 'vitest';
import { describePdf } from './pdf-text';

const read = (pages: string[], pageCount = pages.length) => ({
  kind: 'read' as const,
  pages,
  pageCount,
  attributes: [],
});

describe("a PDF's text", () => {
  it('is masked before it is cut', () => {
    const { text, note } = describePdf(read([`${'x'.repeat(11_994)} plum-Tree-5521 more`]), ['plum-Tree-5521']);
    expect(text).toMatch(/x •$/);
    expect(note).toMatch(/cut.*masked/);
  });

  it('says when pages were not read or have no text', () => {
    expect(describePdf(read(['One', ''], 5), []).note).toMatch(/5 pages.*No text layer was found on 1/);
    expect(describePdf(read([''], 5), []).note).toContain('too much time');
    expect(describePdf(read(['One']), [])).toEqual({ text: 'One' });
  });
});
