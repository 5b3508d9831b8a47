import type { PageDocument, Target } from '../../documents';
import type { Typing } from '../../injected/acting/fill/typing';
import type { Action, Input } from '../action';
import { eventsOf, keystroke } from '../keys/chord';
import { keyTyping } from '../keys/layout';

/** Longer text is never typed key by key. */
const LONGEST_KEYED = 200;

/**
 * Replaces the text of a field that has the focus, and returns what `readBack` then says. A field that
 * refuses inserted text is emptied and gets it again as keys, so the value is never doubled.
 */
export async function typeText(
  action: Action,
  field: Target,
  text: string,
  typing: Typing,
  readBack: () => Promise<string | undefined>,
): Promise<string | undefined> {
  const delivered = await enter(action, field, text, typing);
  const complaint = await readBack();
  const mayWantKeys = typing.manner === 'field' && text.length <= LONGEST_KEYED && !/[\r\n\t]/.test(text);
  if (!complaint || (delivered && !mayWantKeys) || action.cause.methods.some((method) => method !== 'GET'))
    return complaint;
  const again = await action.ask(field.document, 'beginTyping', field.ref, text);
  await enter(action, field, text, mayWantKeys ? { ...again, manner: 'mask' } : again);
  return readBack();
}

/** Types each box of a code, or each section of a date, wherever the page moves the focus meanwhile. */
export async function typeParts(action: Action, document: PageDocument, parts: { ref: string; text: string }[]) {
  for (const { ref, text } of parts) {
    const { isEmpty, manner } = await action.ask(document, 'beginTyping', ref, text);
    if (!isEmpty && (manner !== 'editor' || text === '')) await action.input(...keystroke('Delete'));
    await typeKeys(action, text);
  }
}

/** Resolves to false if Chrome let go of the tab meanwhile. */
export async function enter(action: Action, { document, ref }: Target, text: string, typing: Typing): Promise<boolean> {
  const { manner, isEmpty } = typing;
  if (manner === 'editor') {
    await action.input(...keystroke('ControlOrMeta+a'));
    // Editors learn of a selection from an event that comes with the next frame.
    await action.ask(document, 'nextFrame');
    if (text === '') return action.input(...keystroke('Backspace'));
    const pasted =
      text.includes('\n') && (await action.guard(() => action.asInput(() => document.call('pasteInto', ref, text))));
    return pasted || action.input(['Input.insertText', { text }]);
  }
  if (!isEmpty && (manner === 'mask' || text === '')) {
    await action.input(...keystroke('ControlOrMeta+a'), ...keystroke('Backspace'));
    const left = Math.min(await action.ask(document, 'leftToClear', ref), LONGEST_KEYED);
    if (left > 0)
      await action.input(...keystroke('End'), ...Array.from({ length: left }, () => keystroke('Backspace')).flat());
  }
  if (manner === 'mask' || text === '') return typeKeys(action, text);
  // The last character comes as a key, for the pages that listen to nothing else.
  const [, head = text, last = ''] = /^(.*)([ -~])$/s.exec(text) ?? [];
  const inserted: Input[] = head ? [['Input.insertText', { text: head }]] : [];
  return action.input(...inserted, ...(last ? keyEvents(last) : []));
}

async function typeKeys(action: Action, text: string): Promise<boolean> {
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const inputs: Input[] = segment.length === 1 ? keyEvents(segment) : [['Input.insertText', { text: segment }]];
    if (!(await action.input(...inputs))) return false;
  }
  return true;
}

const keyEvents = (character: string) => eventsOf({ key: keyTyping(character), modifiers: [] });
