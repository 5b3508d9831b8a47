// The keys of a US keyboard, as far as pages can tell them apart.
import type { Modifier } from '../../../protocol/wire';

export interface Key {
  readonly key: string;
  readonly code: string;
  readonly keyCode: number;
  /** What it types, if anything. */
  readonly text?: string;
  readonly shifted?: boolean;
}

const MODIFIER_BITS: Record<Modifier, number> = { alt: 1, control: 2, meta: 4, shift: 8 };

export const MODIFIER_KEYS: Record<Modifier, Key> = {
  alt: { key: 'Alt', code: 'AltLeft', keyCode: 18 },
  control: { key: 'Control', code: 'ControlLeft', keyCode: 17 },
  meta: { key: 'Meta', code: 'MetaLeft', keyCode: 91 },
  shift: { key: 'Shift', code: 'ShiftLeft', keyCode: 16 },
};

const KEY_CODES = {
  Backspace: 8,
  Tab: 9,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Insert: 45,
  Delete: 46,
  ContextMenu: 93,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`F${i + 1}`, 112 + i])),
};

export const NAMED_KEYS: readonly Key[] = [
  { key: 'Enter', code: 'Enter', keyCode: 13, text: '\r' },
  ...Object.entries(KEY_CODES).map(([key, keyCode]) => ({ key, code: key, keyCode })),
  ...Object.values(MODIFIER_KEYS),
];

/** Each key that types, with its plain and its shifted character. */
const TYPING_KEYS: [characters: string, code: string, keyCode: number][] = [
  ...[...'abcdefghijklmnopqrstuvwxyz'].map((letter, i): [string, string, number] => {
    const capital = letter.toUpperCase();
    return [letter + capital, `Key${capital}`, 65 + i];
  }),
  ...[...')!@#$%^&*('].map((sign, digit): [string, string, number] => [`${digit}${sign}`, `Digit${digit}`, 48 + digit]),
  ['  ', 'Space', 32],
  [';:', 'Semicolon', 186],
  ['=+', 'Equal', 187],
  [',<', 'Comma', 188],
  ['-_', 'Minus', 189],
  ['.>', 'Period', 190],
  ['/?', 'Slash', 191],
  ['`~', 'Backquote', 192],
  ['[{', 'BracketLeft', 219],
  ['\\|', 'Backslash', 220],
  [']}', 'BracketRight', 221],
  ['\'"', 'Quote', 222],
];

/** The key that types a character. One that a US keyboard lacks has no code, as on a keyboard of another layout. */
export function keyTyping(character: string): Key {
  const [characters = '', code = '', keyCode = 0] = TYPING_KEYS.find(([both]) => [...both].includes(character)) ?? [];
  return { key: character, code, keyCode, text: character, shifted: characters.indexOf(character) === 1 };
}

/** What the same key types with Shift held, or without. */
export function withShift(key: Key, held: boolean): Key {
  const character = TYPING_KEYS.find(([, code]) => code === key.code)?.[0][held ? 1 : 0];
  return character ? keyTyping(character) : key;
}

export function modifierBits(modifiers: readonly Modifier[]): number {
  return modifiers.reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);
}

/** A key, and the modifiers that are held while it is pressed. */
export interface Chord {
  readonly key: Key;
  readonly modifiers: readonly Modifier[];
}
