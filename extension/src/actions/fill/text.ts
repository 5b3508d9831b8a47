import type { PageDocument, Target } from '../../documents';
import type { Part } from '../../injected/acting/fill/parts';
import type { Finding } from '../../injected/acting/fill/read-back';
import type { Typing } from '../../injected/acting/fill/typing';
import { isCode } from '../../protocol/failure';
import type { Action, Input } from '../action';
import { eventsOf, keystroke } from '../keys/chord';
import { keyTyping } from '../keys/layout';
import { settle } from '../settle';
import { cutShort } from './cut-short';
import { Effects } from './effects';
import { isAlone, sendKeys } from './keys';

/** Longer text is never typed key by key. */
const LONGEST_KEYED = 64;
/** How long a page's timers get to send a value, before it is typed again. */
const LATE_USE_MS = 1000;

export const MAY_BE_USED = 'The page may have used the value already: look at it before filling again.';

export type ReadBack = () => Promise<Finding>;

/**
 * Replaces the text of a field that has the focus, and returns what `readBack` then says. A field that
 * refuses inserted text, or scrambles quick keys, is emptied and gets it again at a person's pace,
 * unless the page may have used the text already.
 */
export async function typeText(
  action: Action,
  field: Target,
  text: string,
  typing: Typing,
  readBack: ReadBack,
): Promise<Finding> {
  const effects = new Effects(action);
  const delivered = await enter(action, field, text, typing);
  const finding = await readBack();
  const mayWantKeys = typing.manner !== 'editor' && text.length <= LONGEST_KEYED && !/[\r\n\t]/.test(text);
  if (!finding.complaint) return finding;
  await settle(action, LATE_USE_MS);
  const isTakenUp = typing.manner !== 'editor' && (await action.ask(field.document, 'wasTakenUp'));
  // Whatever a page did with jumbled text, it has not had the value.
  const isJumbled = typing.manner !== 'editor' && (await action.ask(field.document, 'wasJumbled'));
  if (!isJumbled && (isTakenUp || effects.requestedOrNavigated)) {
    return { ...finding, complaint: `${finding.complaint} ${MAY_BE_USED}` };
  }
  if (delivered && !mayWantKeys) return finding;
  const again = await action.ask(field.document, 'beginTyping', field.ref, text).catch((error) => {
    if (!isCode(error, 'stale_ref', 'not_actionable')) throw error;
  });
  if (!again) return finding;
  await enter(action, field, text, mayWantKeys ? { ...again, manner: 'paced' } : again);
  return readBack();
}

/** Types each box of a code, or each section of a date, wherever the page moves the focus meanwhile. */
export async function typeParts(action: Action, document: PageDocument, parts: Part[]): Promise<void> {
  // Boxes are emptied from the last, since many move their later digits up when an earlier one goes.
  for (const { ref } of parts.filter((part) => part.mustBeEmptied).reverse()) {
    await action.ask(document, 'beginTyping', ref, '');
    await sendKeys(action, document, ...keystroke('Backspace'));
  }
  for (const { ref, text } of parts.filter((part) => part.text !== '')) {
    await action.ask(document, 'beginTyping', ref, text).catch(cutShort);
    if (!(await typeKeys(action, document, text))) return;
  }
}

/** Gives a field the focus and replaces its text, without reading it back. */
export async function replaceText(action: Action, field: Target, text: string): Promise<void> {
  await enter(action, field, text, await action.ask(field.document, 'beginTyping', field.ref, text));
}

/** Resolves to false if Chrome let go of the tab meanwhile. */
async function enter(action: Action, { document, ref }: Target, text: string, typing: Typing): Promise<boolean> {
  const { manner, isEmpty } = typing;
  const send = (...inputs: Input[]) => sendKeys(action, document, ...inputs).catch(cutShort);
  if (manner === 'editor') {
    await send(...keystroke('ControlOrMeta+a'));
    // Editors learn of a selection from an event that comes with the next frame.
    await action.ask(document, 'nextFrame');
    // Some take up a new selection only with a key, and would paste at the old one.
    const cleared = isEmpty || (await send(...keystroke('Backspace')));
    if (text === '') return cleared;
    const pasted =
      text.includes('\n') && (await action.guard(() => action.asInput(() => document.call('pasteInto', ref, text))));
    return pasted || send(['Input.insertText', { text }]);
  }
  if (!isEmpty && (manner !== 'field' || text === '')) {
    await send(...keystroke('ControlOrMeta+a'), ...keystroke('Backspace'));
    const left = Math.min(await action.ask(document, 'leftToClear', ref).catch(cutShort), LONGEST_KEYED);
    if (left > 0) await send(...keystroke('End'));
    for (let i = 0; i < left; i++) await send(...keystroke('Backspace'));
  }
  // A mask may put the caret back from a timer.
  if (manner === 'paced') return typeKeys(action, document, text, () => settle(action));
  if (manner === 'mask' || text === '') return typeKeys(action, document, text);
  // The last character comes as a key, for the pages that listen to nothing else.
  const [, head = text, last = ''] = /^(.*)([ -~])$/s.exec(text) ?? [];
  const inputs: Input[] = head ? [['Input.insertText', { text: head }]] : [];
  const key = last ? keyEvents(last) : [];
  if (isAlone(action)) return send(...inputs, ...key);
  return (!head || (await send(...inputs))) && (!last || send(...key));
}

async function typeKeys(
  action: Action,
  document: PageDocument,
  text: string,
  pause?: () => Promise<unknown>,
): Promise<boolean> {
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    const inputs: Input[] = segment.length === 1 ? keyEvents(segment) : [['Input.insertText', { text: segment }]];
    if (!(await sendKeys(action, document, ...inputs).catch(cutShort))) return false;
    await pause?.();
  }
  return true;
}

const keyEvents = (character: string) => eventsOf({ key: keyTyping(character), modifiers: [] });
