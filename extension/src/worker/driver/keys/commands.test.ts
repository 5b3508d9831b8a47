import { expect, test } from 'vitest';
import { parseChord } from './chord';
import { editingCommands } from './commands';

test.each([
  ['Meta+z', 'undo'],
  ['Shift+Meta+z', 'redo'],
  ['Meta+ArrowLeft', 'moveToLeftEndOfLine'],
  ['Meta+Shift+ArrowDown', 'moveToEndOfDocumentAndModifySelection'],
  ['Alt+Backspace', 'deleteWordBackward'],
])('%s names its edit on macOS only', (written, command) => {
  expect(editingCommands(parseChord(written), true)).toEqual([command]);
  expect(editingCommands(parseChord(written), false)).toBeUndefined();
});

test('selecting all is named everywhere, and a plain key nowhere', () => {
  expect(editingCommands(parseChord('Control+a'), false)).toEqual(['selectAll']);
  expect(editingCommands(parseChord('Shift+ArrowLeft'), true)).toBeUndefined();
});
