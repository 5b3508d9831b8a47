import { withLineFeeds } from '../../../common/fill/compare';
import type { Typing } from '../../../protocol/page-calls/fill';
import type { PageDocument, Target } from '../../documents';
import type { Input } from '../../driver/input';
import { insertText } from '../../driver/input';
import { eventsOf, keystroke } from '../../driver/keys/chord';
import { keyTyping } from '../../driver/keys/layout';
import type { Action } from '../action';
import { settle } from '../settle';
import type { FinalInput } from './final-input';
import { isOnlyDocument, sendKeys } from './keys';

/** Longer text is never typed key by key. */
export const MAX_KEYED_LENGTH = 64;
/** Shorter than the debounce delay of a typical search field. */
const PACED_KEY_TIMEOUT_MS = 350;
/** A terminal may take nothing but keys. */
const MAX_FORWARDED_LENGTH = 500;
/** The content script inserts text with more lines, because Chrome's time to type it grows quadratically. */
const MAX_TYPED_LINES = 40;
/** A key that types nothing and is not a shortcut. Some pages read a field only on keyup. */
export const NO_OP_KEY = eventsOf({ key: { key: 'Unidentified', code: '', keyCode: 0 }, modifiers: [] });

/** Replaces the focused field's text, ending with a key event. False if the debugger was detached meanwhile. */
export async function sendText(
  action: Action,
  field: Target,
  given: string,
  typing: Typing,
  finalInput?: FinalInput,
): Promise<boolean> {
  const { document, ref } = field;
  const { method, isEmpty } = typing;
  const text = withLineFeeds(given);
  const send = (...inputs: Input[]) => sendKeys(action, document, ...inputs);
  if (method === 'editor' || method === 'code') return sendToEditor(action, field, text, typing, finalInput);
  if (text === '') finalInput?.markNext();
  if (!isEmpty && (method === 'mask' || method === 'paced' || text === '')) {
    await send(...keystroke('ControlOrMeta+a'), ...keystroke('Backspace'));
    const left = Math.min(await action.callPage(document, 'remainingLength', ref), MAX_KEYED_LENGTH);
    for (let i = 0; i < left; i++) await send(...keystroke('Backspace'));
  }
  if (text === '') return !isEmpty || send(...NO_OP_KEY);
  // A mask may put the caret back from a timer.
  if (method === 'paced')
    return typeKeys(action, document, text, finalInput, () => settle(action, PACED_KEY_TIMEOUT_MS));
  if (method === 'mask' || (method === 'forwarding' && text.length <= MAX_FORWARDED_LENGTH))
    return typeKeys(action, document, text, finalInput);
  if (method === 'keys') {
    // Insert commas and semicolons as text, because as key presses they would end a tag.
    for (const piece of text.split(/([,;])/)) {
      const isSent = /[,;]/.test(piece)
        ? send(...insertEvents(piece), ...NO_OP_KEY)
        : typeKeys(action, document, piece);
      if (!(await isSent)) return false;
    }
    return true;
  }
  // The last character comes as a key, for the pages that listen to nothing else.
  const last = /^[ -~\p{L}]$/u.test(text.slice(-1)) ? text.slice(-1) : '';
  const head = text.slice(0, text.length - last.length);
  const key = last ? keyEvents(last) : NO_OP_KEY;
  const isTogether = head === '' || (isOnlyDocument(action) && !hasManyLines(head));
  if (isTogether || !last) finalInput?.markNext();
  if (isTogether) return send(...insertEvents(head), ...key);
  if (!(await insert(action, field, head))) return false;
  if (last) finalInput?.markNext();
  return send(...key);
}

async function sendToEditor(action: Action, field: Target, text: string, typing: Typing, finalInput?: FinalInput) {
  const { document, ref } = field;
  const send = (...inputs: Input[]) => sendKeys(action, document, ...inputs);
  await send(...keystroke('ControlOrMeta+a'));
  // Editors learn of a selection from an event that comes with the next frame.
  await action.callPage(document, 'nextFrame');
  if (text === '') finalInput?.markNext();
  // Some editors notice a new selection only after a key press, and would paste at the old one.
  const cleared = await send(...(typing.isEmpty ? NO_OP_KEY : keystroke('Backspace')));
  if (text === '') return cleared;
  finalInput?.markNext();
  const pasted =
    (typing.method === 'code' || text.includes('\n')) && (await action.callAsInput(document, 'pasteInto', ref, text));
  if (pasted) await action.callPage(document, 'awaitPasted', ref);
  else if (!(await insert(action, field, text))) return false;
  // An editor may take a frame to put the text where a key's listener reads it.
  await action.callPage(document, 'nextFrame');
  return send(...NO_OP_KEY);
}

async function insert(action: Action, { document, ref }: Target, text: string): Promise<boolean> {
  if (!hasManyLines(text)) return sendKeys(action, document, ...insertEvents(text));
  await action.callAsInput(document, 'insertLines', ref, text);
  return true;
}

export async function typeKeys(
  action: Action,
  document: PageDocument,
  text: string,
  finalInput?: FinalInput,
  pause?: () => Promise<unknown>,
): Promise<boolean> {
  for (const { segment, index } of new Intl.Segmenter().segment(text)) {
    const isKey = segment.length === 1 && !/\p{Cc}/u.test(segment);
    if (index + segment.length === text.length) finalInput?.markNext();
    if (!(await sendKeys(action, document, ...(isKey ? keyEvents(segment) : [...insertEvents(segment), ...NO_OP_KEY]))))
      return false;
    await pause?.();
  }
  return true;
}

const hasManyLines = (text: string) => text.split('\n', MAX_TYPED_LINES + 1).length > MAX_TYPED_LINES;
const insertEvents = (text: string): Input[] => (text === '' ? [] : [insertText(text)]);
const keyEvents = (character: string) => eventsOf({ key: keyTyping(character), modifiers: [] });
