import { describe, expect, it } from 'vitest';
import { printNode } from '../../common/outline-line';
import type { Line } from '../../protocol/page-calls/reading';
import { changesSince } from './changes';

const text = (value: string, depth = 0): Line => ({ depth, role: 'text', value });
const item = (value: string, ref: string): Line => ({ depth: 1, role: 'listitem', value, ref });
const list = (name: string, ref: string): Line => ({ depth: 0, role: 'list', name, ref });
const save: Line = { depth: 0, role: 'button', name: 'Save', ref: 'e9' };
const frame = [text('Header'), text('Footer')];

function changes(before: Line[], after: Line[], focus?: string): string | undefined {
  return changesSince({ lines: before, shownLines: new Set(before.map(printNode)) }, after, focus, 3800)?.text;
}

describe('changes', () => {
  it('say so when there are none', () => {
    expect(changes([save], [save])).toBe('Nothing changed on the page that its outline shows.');
  });

  it('tell where the focus went when that is all', () => {
    expect(changes([save], [save], 'e9')).toBe('Only the focus moved, to:\n- button "Save" [ref=e9]');
  });

  it('fall back to the whole outline for a sorted list', () => {
    const items = [...'abcdef'].map((letter, i) => item(letter, `e${i + 2}`));
    expect(changes([list('All', 'e1'), ...items], [list('All', 'e1'), ...items.toReversed()])).toBeUndefined();
  });

  it('give a reworded text once, and not as gone', () => {
    expect(changes([save, text('Count: 1')], [save, text('Count: 2')])).toBe('Changed:\n- text: Count: 2');
  });

  it('give a new state with the same ref', () => {
    expect(changes([...frame, save], [...frame, { ...save, states: ['disabled'] }])).toBe(
      'Changed:\n- button "Save" [disabled] [ref=e9]',
    );
  });

  it('name only the outermost of what is gone, without refs', () => {
    expect(changes([save, list('Cart', 'e1'), item('Tea', 'e2')], [save])).toBe('Gone: list "Cart"');
  });

  it('show an item that moved to another list, under that list', () => {
    const before = [list('To do', 'e1'), item('Paint', 'e2'), list('Done', 'e3')];
    const after = [list('To do', 'e1'), list('Done', 'e3'), item('Paint', 'e2')];
    expect(changes(before, after)).toBe('Changed:\n- list "Done" [ref=e3]\n  - listitem [ref=e2]: Paint');
  });

  it('show a reordered list in its new order', () => {
    const [a, b, c] = [item('A', 'e2'), item('B', 'e3'), item('C', 'e4')];
    expect(changes([list('Steps', 'e1'), a, b, c], [list('Steps', 'e1'), b, c, a])).toMatch(/: C\n.*: A$/);
  });

  it('include what has scrolled into view and was never shown', () => {
    const lines = [text('Top'), text('Bottom')];
    const before = { lines, shownLines: new Set([printNode(text('Top'))]) };
    const after = lines.map((line) => ({ ...line, inView: true }));
    expect(changesSince(before, after, undefined, 3800)?.text).toBe('Now in view:\n- text: Bottom');
  });

  it('fall back to the whole outline when nearly all is new', () => {
    expect(changes([save], frame)).toBeUndefined();
  });
});
