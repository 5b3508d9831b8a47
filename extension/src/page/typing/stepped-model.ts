// Reads and selects text through a cursor, by moving it and measuring what it has selected.

import type { Cursor, TextModel } from './types';

/** Wrapped lines take several rounds, since a step down then covers only a part of a line. */
const MAX_ROUNDS = 60;
/** A shorter distance is covered by characters, which do not depend on the layout. */
const MIN_LINE_STEP_LENGTH = 200;

export function steppedModel(cursor: Cursor): TextModel {
  let text = '';

  const collapse = (to: 'back' | 'forward') => cursor.selectedText() !== '' && cursor.move(to, false);

  /** With the selection starting at `anchor`, moves its other end to `target`. */
  function extend(anchor: number, target: number): void {
    const visited = new Set<number>();
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const head = anchor + cursor.selectedText().length;
      // A folded region sends the cursor back and forth.
      if (head === target || visited.has(head)) return;
      visited.add(head);
      const between = text.slice(Math.min(head, target), Math.max(head, target));
      const lines = between.length < MIN_LINE_STEP_LENGTH ? 0 : between.split('\n').length - 1;
      // The rest of a wrapped line can take many steps down, and one step up can pass the anchor.
      const byLines = lines > 1;
      const steps = byLines ? lines - 1 : [...new Intl.Segmenter().segment(between)].length;
      const move = head < target ? (byLines ? 'down' : 'forward') : byLines ? 'up' : 'back';
      for (let step = 0; step < steps; step++) cursor.move(move, true);
    }
  }

  return {
    read() {
      const { length } = cursor.selectedText();
      if (length > 0) cursor.move('back', false);
      cursor.move('start', true);
      const before = cursor.selectedText();
      collapse('forward');
      cursor.move('end', true);
      text = before + cursor.selectedText();
      collapse('back');
      const start = before.length;
      if (length > 0) extend(start, start + length);
      return { text, selection: { start, end: start + cursor.selectedText().length } };
    },
    select({ start, end }) {
      if (start === text.length) return cursor.move('end', false);
      cursor.move('start', false);
      extend(0, start);
      collapse('forward');
      extend(start, end);
    },
  };
}
