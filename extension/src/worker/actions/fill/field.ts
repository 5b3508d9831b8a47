import { CommandError, isCode } from '../../../protocol/failure';
import type { FillPlan, ReadBackResult } from '../../../protocol/page-calls/fill';
import type { Field } from '../../../protocol/wire';
import { DocumentGone, isElementRemoved, type PageDocument } from '../../documents';
import { installEditorReader } from '../../documents/editor-reader';
import { addToVault } from '../../state/vault';
import type { Action } from '../action';
import { settle } from '../settle';
import { choose } from './choice';
import { setDate } from './date';
import { Effects } from './effects';
import { FinalInput } from './final-input';
import { refuseLongerLabel } from './longer-label';
import { fillRangeByKey, slide } from './slider';
import { typeParts, typeText } from './text';
import { setToggles } from './toggles';

export interface PlannedField {
  readonly field: Field;
  readonly document: PageDocument;
  readonly plan: FillPlan;
  /** Since the work on this field began. */
  readonly effects: Effects;
  readonly finalInput: FinalInput;
}

export interface SetOptions {
  /** Whether to tell the page of the change, as leaving the field would. */
  readonly commits: boolean;
  /** Whether the same call submits the form, so that the agent cannot look at the value first. */
  readonly isSubmitted: boolean;
}

export async function planField(action: Action, field: Field, submits: boolean): Promise<PlannedField> {
  const attempt = async () => {
    const { document, ref } = await action.locate(field.ref);
    void action.reportTarget(field.ref, 'fill', { document, ref });
    const [, plan] = await Promise.all([
      action.watch(document),
      action.callPage(document, 'planFill', ref, field.values, submits),
    ]);
    return { field, document, plan, effects: new Effects(action), finalInput: new FinalInput(action) };
  };
  return attempt().catch(async (error) => {
    // An earlier field may be what brings this one onto the page, or a new document with it.
    if (!action.sentInput || !(error instanceof DocumentGone || isCode(error, 'element_not_found'))) throw error;
    await settle(action);
    return attempt();
  });
}

/** Sets a field and reads it back. */
export async function setField(action: Action, planned: PlannedField, options: SetOptions): Promise<void> {
  const { document, plan, effects } = planned;
  let { mismatch, isGone } = await enterValue(action, planned, options).catch((error) => {
    if (!effects.sentInput || !isElementRemoved(error)) throw error;
    throw new CommandError(
      'outcome_unknown',
      'The page redrew or removed the control as it was being set. Look at the page before trying again.',
    );
  });
  if (mismatch && wasSentAsCode(planned))
    mismatch = await action.callPage(document, 'firstMismatch', plan.expected, true);
  if (mismatch) throw new CommandError('value_not_set', mismatch);
  if (!isGone) return;
  await settle(action);
  const gone = 'The page took the field away as it was filled, so it could not be read back.';
  if ((plan.kind === 'text' || plan.kind === 'parts') && !effects.requestedOrNavigated) {
    throw new CommandError('outcome_unknown', `${gone} Look at the page before trying again.`);
  }
  action.notes.push(gone);
}

/** Pages often submit a complete one-time code automatically, and then empty its field. */
export const wasSentAsCode = ({ plan, effects }: PlannedField) => plan.isOneTimeCode && effects.posted;

async function enterValue(
  action: Action,
  { field, document, plan, finalInput }: PlannedField,
  options: SetOptions,
): Promise<ReadBackResult> {
  const { values } = field;
  if (plan.isSecret && (plan.kind === 'text' || plan.kind === 'parts')) await addToVault(values);
  const readBack = () => action.callPage(document, 'readBack', plan.expected, options.commits && plan.kind === 'text');
  const entry = { readBack, finalInput };
  if (options.isSubmitted) refuseLongerLabel(plan.longerLabel);
  action.notes.push(...(plan.notes ?? []));
  switch (plan.kind) {
    case 'text':
      if (plan.typing.method === 'code') installEditorReader(document);
      return typeText(action, { document, ref: plan.ref }, plan.text, plan.typing, entry);
    case 'parts':
      await typeParts(action, document, plan.parts, finalInput);
      break;
    case 'range':
    case 'native':
      if (plan.kind === 'range' && (await fillRangeByKey(action, { document, ref: plan.ref }, values[0] ?? '', entry)))
        break;
      finalInput.markNext();
      await action.callAsInput(document, 'setNative', plan.ref, values);
      break;
    case 'clicks':
      await setToggles(action, document, plan.toggles, finalInput);
      break;
    case 'choice':
      return choose(action, { document, ref: plan.ref }, values, {
        ...entry,
        isEditable: plan.isEditable,
        isSubmitted: options.isSubmitted,
      });
    case 'date':
      await setDate(action, { document, ref: plan.ref }, plan.iso, plan.formats, entry);
      break;
    case 'slider':
      await slide(action, { document, ref: plan.ref }, plan.value, finalInput);
      break;
  }
  return readBack();
}

/** A `catch` handler that swallows only DocumentGone. */
export function ignoreDocumentGone(error: unknown): undefined {
  if (!(error instanceof DocumentGone)) throw error;
}
