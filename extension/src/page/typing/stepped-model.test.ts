import fc from 'fast-check';
import { expect, it } from 'vitest';
import { steppedModel } from './stepped-model';
import type { Cursor } from './types';

/** An editor that wraps its lines after `width` characters. */
function editorWith(text: string, width: number) {
  const rows = [...text.matchAll(new RegExp(`.{${width}}(?=.)|.*\\n|.*$`, 'g'))].map(({ index }) => index);
  const state = { anchor: 0, head: 0 };
  const ends = () => [state.anchor, state.head].sort((a, b) => a - b) as [number, number];
  const vertically = (by: number) => {
    const row = rows.findLastIndex((start) => start <= state.head);
    const start = rows[row + by];
    if (start === undefined) return by < 0 ? 0 : text.length;
    return Math.min(start + state.head - (rows[row] ?? 0), (rows[row + by + 1] ?? text.length + 1) - 1);
  };
  const cursor: Cursor = {
    selectedText: () => text.slice(...ends()),
    move(to, extendsSelection) {
      const collapses = !extendsSelection && state.anchor !== state.head;
      state.head = {
        start: 0,
        end: text.length,
        up: vertically(-1),
        down: vertically(1),
        pageUp: vertically(-20),
        pageDown: vertically(20),
        back: collapses ? ends()[0] : Math.max(state.head - 1, 0),
        forward: collapses ? ends()[1] : Math.min(state.head + 1, text.length),
      }[to];
      if (!extendsSelection) state.anchor = state.head;
    },
  };
  return { cursor, ends };
}

it('selects any span of a wrapped text, and reads the text without losing the selection', () => {
  const lengths = fc.array(fc.nat(200), { maxLength: 400, size: 'max' });
  const property = fc.property(lengths, fc.integer({ min: 8, max: 200 }), fc.nat(), fc.nat(), (lines, width, a, b) => {
    const text = lines.map((length) => 'x'.repeat(length)).join('\n');
    const [start = 0, end = 0] = [a, b].map((each) => each % (text.length + 1)).sort((x, y) => x - y);
    const { cursor, ends } = editorWith(text, width);
    const model = steppedModel(cursor);
    model.read();

    model.select({ start, end });

    expect(model.read()).toEqual({ text, selection: { start, end } });
    expect(ends()).toEqual([start, end]);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
