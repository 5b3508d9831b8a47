import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseChord } from '../../driver/keys/chord';
import { refuseClipboard } from './rules';

it('a chord never reaches the clipboard, however it is spelled', () => {
  const command = fc.constantFrom('Control', 'ctrl', 'META', 'Cmd', 'ControlOrMeta');
  const letter = fc.constantFrom('c', 'C', 'KeyC', 'v', 'V', 'keyv', 'x', 'X', 'Insert');
  const property = fc.property(fc.subarray(['Shift', 'Alt']), command, letter, (others, held, key) => {
    expect(() => refuseClipboard(parseChord([...others, held, key].join('+')))).toThrow(/clipboard/);
  });
  fc.assert(property, { seed: 1 });
});
