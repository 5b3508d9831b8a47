import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashOf } from '../../common/hash';
import { type Cursor, parseCursor, printCursor } from './cursor';

const anchors = fc.record({ index: fc.nat(1e7), hash: fc.string().map(hashOf) });
const cursor: Cursor = { tool: 'snapshot', document: hashOf('D1'), from: { index: 3, hash: 4 } };

describe('a cursor', () => {
  it('reads back as it was printed', () => {
    const parts = fc.record({
      from: anchors,
      until: fc.option(anchors, { nil: undefined }),
      ref: fc.option(fc.constantFrom('e1', 'ab120'), { nil: undefined }),
      find: fc.option(fc.string({ unit: 'binary', minLength: 1 }), { nil: undefined }),
    });
    fc.assert(
      fc.property(parts, (part) => {
        expect(parseCursor(printCursor({ ...cursor, ...part }), 'snapshot', 'D1')).toEqual({ ...cursor, ...part });
      }),
      { seed: 1 },
    );
  });

  it('is refused when it is made up, or is another tool’s', () => {
    expect(() => parseCursor('2', 'snapshot', 'D1')).toThrow(/no cursor of browser_snapshot/);
    expect(() => parseCursor(printCursor(cursor), 'read', 'D1')).toThrow(/no cursor of browser_read/);
  });

  it('is refused once the page shows another document', () => {
    expect(() => parseCursor(printCursor(cursor), 'snapshot', 'D2')).toThrow(/no longer shows/);
  });
});
