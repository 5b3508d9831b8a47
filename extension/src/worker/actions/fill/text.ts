import { CommandError, isCode } from '../../../protocol/failure';
import type { Part, ReadBackResult, Typing } from '../../../protocol/page-calls/fill';
import type { PageDocument, Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import { settle } from '../settle';
import { Effects } from './effects';
import type { FinalInput } from './final-input';
import { sendKeys } from './keys';
import { MAX_KEYED_LENGTH, sendText, typeKeys } from './send-text';

/** How long to wait for the page to send a value before typing it again. */
const LATE_USE_TIMEOUT_MS = 1000;

export const MAY_BE_USED = 'The page may have used the value already: look at it before filling again.';

/** What the steps that enter one field's value share. */
export interface EntryContext {
  readonly readBack: () => Promise<ReadBackResult>;
  readonly finalInput: FinalInput;
}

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
  { readBack, finalInput }: EntryContext,
): Promise<ReadBackResult> {
  const effects = new Effects(action);
  const read = async () => {
    if (typing.method === 'code' && text !== '') await copyUnlessReadWhole(action, field);
    const result = await readBack();
    if (!result.isCompleted) return result;
    await dropCompletion(action, field, text);
    return readBack();
  };
  const delivered = await sendText(action, field, text, typing, finalInput);
  const result = await read();
  const isEditor = typing.method === 'editor' || typing.method === 'code';
  const mayWantKeys = !isEditor && text.length <= MAX_KEYED_LENGTH && !/[\r\n\t]/.test(text);
  if (!result.mismatch) return result;
  if (typing.method === 'forwarding') {
    throw new CommandError(
      'outcome_unknown',
      'The text was typed once, and nothing was submitted. This field passes its keys on, as that of a terminal does, so it cannot be read back. Look at the page or a screenshot, then go on with browser_press_key.',
    );
  }
  await settle(action, LATE_USE_TIMEOUT_MS);
  const wasConsumed = !isEditor && (await action.callPage(field.document, 'wasInputConsumed'));
  // If the keys were reordered, the page cannot have used the real value.
  const wasReordered = !isEditor && (await action.callPage(field.document, 'wasInputReordered'));
  if (!wasReordered && (wasConsumed || effects.mayHaveReachedServer)) {
    return { ...result, mismatch: `${result.mismatch} ${MAY_BE_USED}` };
  }
  if (delivered && !mayWantKeys) return result;
  const again = await action.callPage(field.document, 'beginTyping', field.ref, text).catch((error) => {
    if (!isCode(error, 'stale_ref', 'not_actionable')) throw error;
  });
  if (!again) return result;
  finalInput.reset();
  await sendText(action, field, text, mayWantKeys ? { ...again, method: 'paced' } : again, finalInput);
  return read();
}

/** Deletes the selected suffix, if the page autocompleted the typed text. */
export async function dropCompletion(action: Action, { document, ref }: Target, text: string): Promise<void> {
  if (await action.callPage(document, 'hasCompletion', ref, text))
    await sendKeys(action, document, ...keystroke('Backspace'));
}

/** An editor that does not expose its text still supplies it to a copy event. */
async function copyUnlessReadWhole(action: Action, { document, ref }: Target): Promise<void> {
  await action.callPage(document, 'nextFrame');
  if (await action.callPage(document, 'isReadWhole', ref)) return;
  await sendKeys(action, document, ...keystroke('ControlOrMeta+a'));
  await action.callPage(document, 'nextFrame');
  await action.callPage(document, 'copySelection', ref);
  await sendKeys(action, document, ...keystroke('ArrowRight'));
}

/** Types each box of a code, or each section of a date, wherever the page moves the focus meanwhile. */
export async function typeParts(
  action: Action,
  document: PageDocument,
  parts: Part[],
  finalInput: FinalInput,
): Promise<void> {
  const emptied = parts.filter((part) => part.mustBeEmptied).reverse();
  const typed = parts.filter((part) => part.text !== '');
  // Boxes are emptied from the last, since many move their later digits up when an earlier one goes.
  for (const part of emptied) {
    await action.callPage(document, 'beginTyping', part.ref, '');
    if (typed.length === 0 && part === emptied.at(-1)) finalInput.markNext();
    await sendKeys(action, document, ...keystroke('Backspace'));
  }
  for (const part of typed) {
    await action.callPage(document, 'beginTyping', part.ref, part.text);
    if (!(await typeKeys(action, document, part.text, part === typed.at(-1) ? finalInput : undefined))) return;
  }
}

/** Gives a field the focus and replaces its text, without reading it back. */
export async function replaceText(action: Action, field: Target, text: string): Promise<void> {
  await sendText(action, field, text, await action.callPage(field.document, 'beginTyping', field.ref, text));
}

/** Like `replaceText`, but key by key, for a list that filters on key events. */
export async function typeFilter(action: Action, field: Target, text: string): Promise<void> {
  const typing = await action.callPage(field.document, 'beginTyping', field.ref, text);
  const isKeyed = typing.method === 'field' && text.length <= MAX_KEYED_LENGTH && !/[\r\n\t]/.test(text);
  await sendText(action, field, text, isKeyed ? { ...typing, method: 'keys' } : typing);
}
