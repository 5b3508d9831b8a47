import type { PageDocument, Target } from '../../documents';
import type { Part } from '../../injected/acting/fill/parts';
import type { Typing } from '../../injected/acting/fill/typing';
import { CommandError } from '../../protocol/failure';
import type { Action, Input } from '../action';
import { eventsOf, keystroke } from '../keys/chord';
import { keyTyping } from '../keys/layout';
import { settle } from '../settle';

/** Longer text is never typed key by key. */
const LONGEST_KEYED = 64;

/** Says what is wrong with the field's value, if anything is. */
export type ReadBack = () => Promise<string | undefined>;

/**
 * Replaces the text of a field that has the focus, and returns what `readBack` then says. A field that
 * refuses inserted text, or scrambles quick keys, is emptied and gets it again at a person's pace.
 */
export async function typeText(
  action: Action,
  field: Target,
  text: string,
  typing: Typing,
  readBack: ReadBack,
): Promise<string | undefined> {
  const delivered = await enter(action, field, text, typing);
  const complaint = await readBack();
  const mayWantKeys = typing.manner !== 'editor' && text.length <= LONGEST_KEYED && !/[\r\n\t]/.test(text);
  // A complete code may have been sent, and cleared because it was wrong.
  const mayHaveBeenUsed = typing.isSecret && action.cause.methods.some((method) => method !== 'GET');
  if (!complaint || (delivered && !mayWantKeys) || mayHaveBeenUsed) return complaint;
  const again = await action.ask(field.document, 'beginTyping', field.ref, text).catch((error) => {
    if (!(error instanceof CommandError && /stale_ref|not_actionable/.test(error.code))) throw error;
  });
  if (!again) return complaint;
  await enter(action, field, text, mayWantKeys ? { ...again, manner: 'paced' } : again);
  return readBack();
}

/** Types each box of a code, or each section of a date, wherever the page moves the focus meanwhile. */
export async function typeParts(action: Action, document: PageDocument, parts: Part[]): Promise<void> {
  // Boxes are emptied from the last, since many move their later digits up when an earlier one goes.
  for (const { ref } of parts.filter((part) => part.mustBeEmptied).reverse()) {
    await action.ask(document, 'beginTyping', ref, '');
    await action.input(...keystroke('Backspace'));
  }
  for (const { ref, text } of parts.filter((part) => part.text !== '')) {
    await action.ask(document, 'beginTyping', ref, text);
    await typeKeys(action, text);
  }
}

/** Gives a field the focus and replaces its text, without reading it back. */
export async function replaceText(action: Action, field: Target, text: string): Promise<void> {
  await enter(action, field, text, await action.ask(field.document, 'beginTyping', field.ref, text));
}

/** Resolves to false if Chrome let go of the tab meanwhile. */
async function enter(action: Action, { document, ref }: Target, text: string, typing: Typing): Promise<boolean> {
  const { manner, isEmpty } = typing;
  if (manner === 'editor') {
    await action.input(...keystroke('ControlOrMeta+a'));
    // Editors learn of a selection from an event that comes with the next frame.
    await action.ask(document, 'nextFrame');
    // Some take up a new selection only with a key, and would paste at the old one.
    const cleared = isEmpty || (await action.input(...keystroke('Backspace')));
    if (text === '') return cleared;
    const pasted =
      text.includes('\n') && (await action.guard(() => action.asInput(() => document.call('pasteInto', ref, text))));
    return pasted || action.input(['Input.insertText', { text }]);
  }
  if (!isEmpty && (manner !== 'field' || text === '')) {
    await action.input(...keystroke('ControlOrMeta+a'), ...keystroke('Backspace'));
    const left = Math.min(await action.ask(document, 'leftToClear', ref), LONGEST_KEYED);
    if (left > 0)
      await action.input(...keystroke('End'), ...Array.from({ length: left }, () => keystroke('Backspace')).flat());
  }
  // A mask may put the caret back from a timer.
  if (manner === 'paced') return typeKeys(action, text, () => settle(action));
  if (manner === 'mask' || text === '') return typeKeys(action, text);
  // The last character comes as a key, for the pages that listen to nothing else.
  const [, head = text, last = ''] = /^(.*)([ -~])$/s.exec(text) ?? [];
  const inserted: Input[] = head ? [['Input.insertText', { text: head }]] : [];
  return action.input(...inserted, ...(last ? keyEvents(last) : []));
}

async function typeKeys(action: Action, text: string, pause?: () => Promise<unknown>): Promise<boolean> {
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const inputs: Input[] = segment.length === 1 ? keyEvents(segment) : [['Input.insertText', { text: segment }]];
    if (!(await action.input(...inputs))) return false;
    await pause?.();
  }
  return true;
}

const keyEvents = (character: string) => eventsOf({ key: keyTyping(character), modifiers: [] });
