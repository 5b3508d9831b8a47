import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { CommandError } from '../../../protocol/failure';
import { CDP } from '../cdp';
import { eventsOf, parseChord } from './chord';

describe('a chord', () => {
  it.each([
    ['Enter', 'Enter', []],
    ['esc', 'Escape', []],
    ['Control+A', 'a', ['control']],
    ['ctrl + shift + k', 'K', ['control', 'shift']],
    ['Shift+1', '!', ['shift']],
    ['Control++', '+', ['control']],
    ['+', '+', []],
    [' ', ' ', []],
    ['KeyQ', 'q', []],
    ['語', '語', []],
  ])('reads %j', (written, key, modifiers) => {
    expect(parseChord(written)).toMatchObject({ key: { key }, modifiers });
  });

  it.each(['', 'hello', 'Control+', 'Hyper+a', 'a+b', '\u0016', 'Paste', 'constructor'])('refuses %j', (written) => {
    expect(() => parseChord(written)).toThrow(CommandError);
  });

  const piece = fc.constantFrom('Control', 'alt', 'Meta', 'Shift', 'Enter', 'a', 'V', '+', '', 'é', 'F5', 'nothing');

  it('is refused, or releases every key that it presses', () => {
    const written = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.array(piece, { maxLength: 4 }).map((all) => all.join('+')),
    );
    const property = fc.property(written, (text) => {
      let events: ReturnType<typeof eventsOf>;
      try {
        events = eventsOf(parseChord(text));
      } catch (error) {
        return error instanceof CommandError;
      }
      const keys = events.map((event) => event[CDP][1] as { type: string; key: string });
      const named = (up: boolean) => keys.filter(({ type }) => (type === 'keyUp') === up).map(({ key }) => key);
      return named(false).join() === named(true).reverse().join();
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
