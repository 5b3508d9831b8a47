import { CommandError } from '../../../protocol/failure';
import type { Receiver, TextEdit } from '../../../protocol/page-calls/typing';
import type { PageDocument } from '../../documents';
import { type Input, insertText } from '../../driver/input';
import { eventsOf, keystroke } from '../../driver/keys/chord';
import { keyTyping } from '../../driver/keys/layout';
import type { Action } from '../action';
import { sendKeys } from '../fill/keys';
import { MAX_KEYED_LENGTH, NO_OP_KEY, sendText } from '../fill/send-text';
import { sendKeySequence } from '../keys/key-sequence';

/** About what fits into one call's time. */
const MAX_FORWARDED_KEYS = 3000;
/** How often to ask whether the keys still arrive. */
const KEYS_PER_CHECK = 50;
const TYPOGRAPHIC_ENDING = /(["']|--|\.\.\.)$/;

/** Enters text over the selection of a field that has the focus. */
export async function enterText(
  action: Action,
  document: PageDocument,
  receiver: Receiver,
  { text, replace }: TextEdit,
) {
  const { kind, ref } = receiver;
  if (text === '') {
    await sendKeys(action, document, ...keystroke('Backspace'));
  } else if (kind === 'line' && text.length <= MAX_KEYED_LENGTH && !text.includes('\t')) {
    const keys = [...new Intl.Segmenter().segment(text)].map(({ segment }) => eventsFor(segment, true));
    await sendKeySequence(action, keys.length, (index) => sendKeys(action, document, ...(keys[index] ?? [])));
  } else {
    // An editor indents, closes brackets and curls quotes as text is typed, but not when it is pasted.
    const hasLayout = /\n|[ \t]{2}/.test(text);
    const pastes = kind === 'code' || (kind === 'rich' && (hasLayout || TYPOGRAPHIC_ENDING.test(text)));
    if (pastes && (await action.callAsInput(document, 'pasteInto', ref, text))) return;
    if (kind === 'rich' && hasLayout) await action.callAsInput(document, 'insertParagraphs', ref, text);
    // At the end of a link, a last character that came as a key would be outside it.
    else if (kind === 'rich' && replace !== undefined) await sendKeys(action, document, insertText(text), ...NO_OP_KEY);
    else await sendText(action, { document, ref }, text, { method: 'field', isEmpty: true });
  }
}

/** Sends text as key presses, with Enter for a line break, to a terminal or a canvas that has the focus. */
export async function forwardKeys(action: Action, document: PageDocument, receiver: Receiver, text: string) {
  const characters = [...text];
  if (characters.length > MAX_FORWARDED_KEYS) {
    throw new CommandError(
      'too_large',
      `${receiver.description} takes text key by key, at most ${MAX_FORWARDED_KEYS} characters in one call.`,
    );
  }
  const requireArrival = async () => {
    const holder = await action.callPage(document, 'keysBlockedAt');
    if (holder === undefined) return;
    throw new CommandError(
      'outcome_unknown',
      `The focus moved to ${holder}, and the keys from then on were held back. Look at the page.`,
    );
  };
  action.notes.push('The text was sent as keys, and cannot be read back: check what the page shows.');
  await sendKeySequence(action, characters.length, async (index) => {
    if (index % KEYS_PER_CHECK === KEYS_PER_CHECK - 1) await requireArrival();
    return sendKeys(action, document, ...eventsFor(characters[index] ?? '', receiver.kind === 'hidden'));
  });
  await requireArrival();
}

/** A key event's character code has 16 bits, so a field gets an emoji as an input method would send it. */
function eventsFor(character: string, isField: boolean): Input[] {
  if (character === '\n') return keystroke('Enter');
  if (character === '\t') return keystroke('Tab');
  if (character.length > 1 && isField) return [insertText(character)];
  return eventsOf({ key: keyTyping(character), modifiers: [] });
}
