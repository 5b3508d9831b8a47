import { CommandError } from '../../../protocol/failure';
import type { Modifier } from '../../../protocol/wire';
import type { Input } from '../input';
import { keyEvent } from '../input';
import { editingCommands } from './commands';
import { type Chord, type Key, keyTyping, MODIFIER_KEYS, modifierBits, NAMED_KEYS, withShift } from './layout';

const IS_MAC = /Mac/.test(globalThis.navigator?.userAgent ?? '');

const MODIFIERS = new Map<string, Modifier>(
  Object.entries({
    alt: 'alt',
    option: 'alt',
    control: 'control',
    ctrl: 'control',
    meta: 'meta',
    cmd: 'meta',
    command: 'meta',
    shift: 'shift',
    controlormeta: IS_MAC ? 'meta' : 'control',
  } as const),
);

const ALIASES = new Map(
  Object.entries({
    esc: 'escape',
    return: 'enter',
    del: 'delete',
    ctrl: 'control',
    up: 'arrowup',
    down: 'arrowdown',
    left: 'arrowleft',
    right: 'arrowright',
    space: ' ',
    plus: '+',
  }),
);

/** Reads `Enter`, `a`, `Control+Shift+k` or `Control++`. Names are taken in any case. */
export function parseChord(written: string): Chord {
  const parts = written.split(/\+(?=.)/s);
  const last = written.endsWith('++') || written === '+' ? '+' : (parts.at(-1) ?? '');
  const held = parts.slice(0, -1).map((name) => MODIFIERS.get(name.trim().toLowerCase()));
  const key = keyNamed(last.trim() || last);
  if (!key || !held.every((modifier) => modifier !== undefined)) {
    throw new CommandError(
      'invalid_argument',
      'That is not a key. Give one character, a name such as Enter, Tab, Escape, ArrowDown, PageDown, Backspace or F2, or a chord such as Control+a. To type text, use browser_type.',
    );
  }
  const modifiers = [...new Set(held)];
  // Shortcuts are written with capitals, as in Control+A, without meaning Shift.
  const isLetterShortcut = isShortcut(modifiers) && key.code.startsWith('Key');
  return {
    key: modifiers.includes('shift') ? withShift(key, true) : isLetterShortcut ? withShift(key, false) : key,
    modifiers,
  };
}

function keyNamed(name: string): Key | undefined {
  const lower = name.toLowerCase();
  const plain = ALIASES.get(lower) ?? /^(?:key|digit)(\w)$/.exec(lower)?.[1] ?? name;
  if ([...plain].length === 1) return /\p{Cc}/u.test(plain) ? undefined : keyTyping(plain);
  return NAMED_KEYS.find(({ key }) => key.toLowerCase() === plain.toLowerCase());
}

function isShortcut(modifiers: readonly Modifier[]): boolean {
  return modifiers.some((modifier) => modifier !== 'shift');
}

/** The events of a chord: modifiers down, the key down and up, modifiers up. */
export function eventsOf({ key, modifiers }: Chord): Input[] {
  const event = (type: 'keyDown' | 'rawKeyDown' | 'keyUp', of: Key, held: readonly Modifier[], more = {}): Input =>
    keyEvent({
      type,
      key: of.key,
      code: of.code,
      windowsVirtualKeyCode: of.keyCode,
      modifiers: modifierBits(of.shifted ? [...held, 'shift'] : held),
      ...more,
    });
  const text = isShortcut(modifiers) ? undefined : key.text;
  const commands = editingCommands({ key, modifiers }, IS_MAC);
  return [
    ...modifiers.map((each, i) => event('rawKeyDown', MODIFIER_KEYS[each], modifiers.slice(0, i + 1))),
    event(text ? 'keyDown' : 'rawKeyDown', key, modifiers, { text, commands }),
    event('keyUp', key, modifiers),
    ...modifiers.map((each, i) => event('keyUp', MODIFIER_KEYS[each], modifiers.slice(0, i))).reverse(),
  ];
}

/** The events of a chord given by name, such as `Control+a`. */
export const keystroke = (written: string): Input[] => eventsOf(parseChord(written));
