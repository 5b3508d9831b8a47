import { describe, expect, it } from 'vitest';
import { parsePartCursor, partsOf, pixelsOf, printPartCursor, scaleFor } from './screenshot-parts';

const at = (width: number, height: number) => ({ x: 0, y: 0, width, height });

describe('a picture', () => {
  it.each([at(2560, 1300), at(1400, 1000), at(300, 9000), at(20_000, 3)])('of %o fits what models take', (area) => {
    const { width, height } = pixelsOf(area);
    expect(Math.max(width, height)).toBeLessThanOrEqual(1568);
    expect(width * height).toBeLessThanOrEqual(1_150_000);
    expect(Math.min(width, height)).toBeGreaterThan(0);
  });

  it('keeps the size of what fits', () => {
    expect(pixelsOf(at(1280, 720))).toEqual({ width: 1280, height: 720 });
  });
});

describe('the parts of an area', () => {
  it('are one for the viewport itself', () => {
    expect(partsOf(at(2560, 1300), at(2560, 1300))).toHaveLength(1);
  });

  it.each([at(1280, 9000), at(5000, 2000), at(200, 1569)])('cover all of %o at its own size', (area) => {
    const parts = partsOf(area, at(1280, 720));
    expect(parts.map(scaleFor)).toEqual(parts.map(() => 1));
    for (let y = 0; y < area.height; y += 7) {
      for (const x of [0, area.width / 2, area.width - 1]) {
        expect(parts.some((p) => x >= p.x && x < p.x + p.width && y >= p.y && y < p.y + p.height)).toBe(true);
      }
    }
    expect(Math.max(...parts.map(({ y, height }) => y + height))).toBe(area.height);
  });
});

describe('the cursor of a part', () => {
  it('is valid only for its own document', () => {
    const cursor = printPartCursor({ index: 3, ref: 'e12' }, 'one');
    expect(parsePartCursor(cursor, 'one')).toEqual({ index: 3, ref: 'e12' });
    expect(() => parsePartCursor(cursor, 'other')).toThrow('no longer has');
    expect(() => parsePartCursor('2', 'one')).toThrow('no cursor');
  });
});
