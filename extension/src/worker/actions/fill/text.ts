import { CommandError, isCode } from '../../../protocol/failure';
import type { Part, ReadBackResult, Typing } from '../../../protocol/page-calls/fill';
import type { PageDocument, Target } from '../../documents';
import { keystroke } from '../../driver/keys/chord';
import type { Action } from '../action';
import { settle } from '../settle';
import type { DecidingInput } from './deciding-input';
import { Effects } from './effects';
import { sendKeys } from './keys';
import { LONGEST_KEYED, sendText, typeKeys } from './send-text';

/** How long a page's timers get to send a value, before it is typed again. */
const LATE_USE_MS = 1000;

export const MAY_BE_USED = 'The page may have used the value already: look at it before filling again.';

/** What the steps that enter one field's value share. */
export interface Entry {
  readonly readBack: () => Promise<ReadBackResult>;
  readonly decision: DecidingInput;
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
  { readBack, decision }: Entry,
): Promise<ReadBackResult> {
  const effects = new Effects(action);
  const read = async () => {
    if (typing.method === 'code' && text !== '') await copyUnlessReadWhole(action, field);
    const finding = await readBack();
    if (!finding.isCompleted) return finding;
    await dropCompletion(action, field, text);
    return readBack();
  };
  const delivered = await sendText(action, field, text, typing, decision);
  const finding = await read();
  const isEditor = typing.method === 'editor' || typing.method === 'code';
  const mayWantKeys = !isEditor && text.length <= LONGEST_KEYED && !/[\r\n\t]/.test(text);
  if (!finding.mismatch) return finding;
  if (typing.method === 'forwarding') {
    throw new CommandError(
      'outcome_unknown',
      'The text was typed once, and nothing was submitted. This field passes its keys on, as that of a terminal does, so it cannot be read back. Look at the page or a screenshot, then go on with browser_press_key.',
    );
  }
  await settle(action, LATE_USE_MS);
  const isTakenUp = !isEditor && (await action.ask(field.document, 'wasInputConsumed'));
  // Whatever a page did with jumbled text, it has not had the value.
  const isJumbled = !isEditor && (await action.ask(field.document, 'wasInputReordered'));
  if (!isJumbled && (isTakenUp || effects.mayHaveReachedServer)) {
    return { ...finding, mismatch: `${finding.mismatch} ${MAY_BE_USED}` };
  }
  if (delivered && !mayWantKeys) return finding;
  const again = await action.ask(field.document, 'beginTyping', field.ref, text).catch((error) => {
    if (!isCode(error, 'stale_ref', 'not_actionable')) throw error;
  });
  if (!again) return finding;
  decision.reopen();
  await sendText(action, field, text, mayWantKeys ? { ...again, method: 'paced' } : again, decision);
  return read();
}

/** Deletes the selected ending that a page has added to the typed text, if it has. */
export async function dropCompletion(action: Action, { document, ref }: Target, text: string): Promise<void> {
  if (await action.ask(document, 'hasCompletion', ref, text))
    await sendKeys(action, document, ...keystroke('Backspace'));
}

/** An editor that does not tell its text still hands it over to be copied. */
async function copyUnlessReadWhole(action: Action, { document, ref }: Target): Promise<void> {
  await action.ask(document, 'nextFrame');
  if (await action.ask(document, 'isReadWhole', ref)) return;
  await sendKeys(action, document, ...keystroke('ControlOrMeta+a'));
  await action.ask(document, 'nextFrame');
  await action.ask(document, 'copySelection', ref);
  await sendKeys(action, document, ...keystroke('ArrowRight'));
}

/** Types each box of a code, or each section of a date, wherever the page moves the focus meanwhile. */
export async function typeParts(
  action: Action,
  document: PageDocument,
  parts: Part[],
  decision: DecidingInput,
): Promise<void> {
  const emptied = parts.filter((part) => part.mustBeEmptied).reverse();
  const typed = parts.filter((part) => part.text !== '');
  // Boxes are emptied from the last, since many move their later digits up when an earlier one goes.
  for (const part of emptied) {
    await action.ask(document, 'beginTyping', part.ref, '');
    if (typed.length === 0 && part === emptied.at(-1)) decision.comesNext();
    await sendKeys(action, document, ...keystroke('Backspace'));
  }
  for (const part of typed) {
    await action.ask(document, 'beginTyping', part.ref, part.text);
    if (!(await typeKeys(action, document, part.text, part === typed.at(-1) ? decision : undefined))) return;
  }
}

/** Gives a field the focus and replaces its text, without reading it back. */
export async function replaceText(action: Action, field: Target, text: string): Promise<void> {
  await sendText(action, field, text, await action.ask(field.document, 'beginTyping', field.ref, text));
}

/** As `replaceText`, but key by key, for a list that is filtered by the keys that it hears. */
export async function typeFilter(action: Action, field: Target, text: string): Promise<void> {
  const typing = await action.ask(field.document, 'beginTyping', field.ref, text);
  const isKeyed = typing.method === 'field' && text.length <= LONGEST_KEYED && !/[\r\n\t]/.test(text);
  await sendText(action, field, text, isKeyed ? { ...typing, method: 'keys' } : typing);
}
