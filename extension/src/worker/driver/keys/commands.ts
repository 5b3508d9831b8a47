import type { Chord } from './layout';

/** By the modifiers in alphabetical order, and the key's code. With Shift, a move extends the selection. */
const MAC_COMMANDS: Record<string, string> = {
  'meta+KeyZ': 'undo',
  'meta+shift+KeyZ': 'redo',
  'meta+ArrowLeft': 'moveToLeftEndOfLine',
  'meta+ArrowRight': 'moveToRightEndOfLine',
  'meta+ArrowUp': 'moveToBeginningOfDocument',
  'meta+ArrowDown': 'moveToEndOfDocument',
  'meta+Backspace': 'deleteToBeginningOfLine',
  'alt+ArrowLeft': 'moveWordLeft',
  'alt+ArrowRight': 'moveWordRight',
  'alt+Backspace': 'deleteWordBackward',
  'alt+Delete': 'deleteWordForward',
};

/** On macOS the system, not the page, turns these chords into edits, so the debugger must name the edit. */
export function editingCommands({ key, modifiers }: Chord, isMac: boolean): string[] | undefined {
  if (key.key === 'a' && /^(control|meta)$/.test(modifiers.join())) return ['selectAll'];
  if (!isMac) return undefined;
  const commandWith = (held: readonly string[]) => MAC_COMMANDS[[...held.toSorted(), key.code].join('+')];
  const exact = commandWith(modifiers);
  if (exact) return [exact];
  const unshifted = commandWith(modifiers.filter((each) => each !== 'shift'));
  return unshifted?.startsWith('move') ? [`${unshifted}AndModifySelection`] : undefined;
}
