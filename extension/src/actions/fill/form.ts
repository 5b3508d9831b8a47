import { DocumentGone, locate, type PageDocument } from '../../documents';
import type { Plan } from '../../injected/acting/fill/plan';
import { CommandError } from '../../protocol/failure';
import type { Field, Fill, PageView } from '../../protocol/wire';
import { SUBMIT } from '../../recipes/deeds';
import { noteControl } from '../../recipes/recording';
import { remember } from '../../secrets/vault';
import type { Action } from '../action';
import { clickOn } from '../click';
import { keystroke } from '../keys/chord';
import { actAndReply } from '../reply';
import { settle } from '../settle';
import { choose } from './choice';
import { setDate } from './date';
import { slide } from './slider';
import { typeParts, typeText } from './text';

interface Filled {
  readonly field: Field;
  readonly document: PageDocument;
  readonly plan: Plan;
}

/** Sets fields in order and reads each back, once at once and once more when all are set. */
export function fill(action: Action, { fields, submit }: Fill): Promise<PageView> {
  const filled: Filled[] = [];
  const stopped = (error: unknown, set = filled) => withFieldsSet(error, set, fields);
  return actAndReply(action, {
    async act() {
      for (const [index, field] of fields.entries()) {
        const isLast = index === fields.length - 1;
        let sentAll = false;
        try {
          const one = await planFor(action, field, isLast && submit);
          sentAll = isLast && !submit && !['choice', 'parts', 'date'].includes(one.plan.kind);
          await set(action, one, isLast && !submit);
          filled.push(one);
        } catch (error) {
          // The last field may send the form by itself, or raise a dialog: the reply then shows what became of it.
          const movedOn = error instanceof DocumentGone && isLast;
          throw movedOn || (sentAll && isCode(error, 'dialog_open')) ? error : stopped(error);
        }
      }
      if (!submit) return;
      await verify(action, filled, stopped);
      await submitFrom(action, filled, stopped);
    },
    async confirm({ refusal }) {
      if (submit && refusal)
        throw stopped(new CommandError('not_actionable', `The form was not submitted. ${refusal}`));
      if (!submit) await verify(action, filled, stopped);
    },
  });
}

type Stopped = (error: unknown, set?: Filled[]) => unknown;

async function planFor(action: Action, field: Field, submits: boolean): Promise<Filled> {
  const find = () => action.guard(() => locate(action.visit, field.ref));
  const { document, ref } = await find().catch(async (error) => {
    // An earlier field may be what brings this one onto the page.
    if (!action.sentInput || !isCode(error, 'element_not_found')) throw error;
    await settle(action);
    return find();
  });
  void noteControl(action, field.ref, 'fill', { document, ref });
  await action.watch(document);
  return { field, document, plan: await action.ask(document, 'planFill', ref, field.values, submits) };
}

async function set(action: Action, { field, document, plan }: Filled, commit: boolean): Promise<void> {
  const { values } = field;
  if (plan.isSecret && (plan.kind === 'text' || plan.kind === 'parts')) await remember(values);
  const readBack = () => action.ask(document, 'readBack', plan.expected, commit && plan.kind === 'text');
  switch (plan.kind) {
    case 'text':
      return requireSet(await typeText(action, { document, ref: plan.ref }, plan.text, plan.typing, readBack));
    case 'parts':
      await typeParts(action, document, plan.parts);
      break;
    case 'native':
      await action.guard(() => action.asInput(() => document.call('setNative', plan.ref, values)));
      break;
    case 'clicks':
      for (const ref of plan.refs) await clickOn(action, { document, ref });
      break;
    case 'choice':
      await choose(action, { document, ref: plan.ref }, values, plan.isEditable);
      break;
    case 'date':
      await setDate(action, { document, ref: plan.ref }, plan.iso, plan.spellings, readBack);
      break;
    case 'slider':
      await slide(action, { document, ref: plan.ref }, plan.value);
      break;
  }
  requireSet(await readBack());
}

function requireSet(complaint: string | undefined): void {
  if (complaint) throw new CommandError('value_not_set', complaint);
}

/** A page can undo a value later: when the field is left, on a timer, or as another field changes. */
async function verify(action: Action, filled: Filled[], stopped: Stopped): Promise<void> {
  const wasSent = action.cause.methods.some((method) => method !== 'GET');
  const latest = new Map(filled.flatMap((one) => one.plan.expected.map(({ ref }) => [ref, one])));
  const complaints = await Promise.all(
    filled.map((one) => {
      const { document, plan } = one;
      const expected = plan.expected.filter(({ ref }) => latest.get(ref) === one);
      return action
        .ask(document, 'firstUnset', expected, wasSent && plan.isSecret && one === filled.at(-1))
        .catch((error) => (error instanceof DocumentGone ? undefined : Promise.reject(stopped(error))));
    }),
  );
  const complaint = complaints.find(Boolean);
  if (!complaint) return;
  const error = new CommandError('value_not_set', `${complaint} The page changed it after it was filled.`);
  throw stopped(
    error,
    filled.filter((_, index) => !complaints[index]),
  );
}

async function submitFrom(action: Action, filled: Filled[], stopped: Stopped): Promise<void> {
  const last = filled.at(-1);
  const ref = last?.plan.expected.at(-1)?.ref;
  if (!last || !ref) return;
  const { document, plan } = last;
  // A complete code often sends itself, and must not be sent again.
  if (plan.kind === 'parts' || (plan.kind === 'text' && plan.isSecret && plan.typing.manner === 'mask')) {
    await settle(action);
    if (action.cause.methods.some((method) => method !== 'GET') && filled.length === 1) {
      action.notes.push('The page sent the value by itself, so it was not submitted again.');
      return;
    }
  }
  try {
    const { button } = await action.ask(document, 'planSubmit', ref);
    await action.guard(() => noteControl(action, SUBMIT, 'press', { document, ref: button ?? ref }));
    if (button) await clickOn(action, { document, ref: button });
    else await action.input(...keystroke('Enter'));
  } catch (error) {
    if (error instanceof DocumentGone || isCode(error, 'dialog_open') || isCode(error, 'page_unresponsive'))
      throw error;
    if (!isCode(error, 'stale_ref')) throw stopped(error);
    action.notes.push('The page took the last field away as it was filled, so nothing was submitted from it.');
  }
}

function withFieldsSet(error: unknown, set: Filled[], fields: Field[]): unknown {
  if (!(error instanceof CommandError)) return error;
  const fieldsSet = set.map(({ field }) => field.ref);
  const progress = fields.length > 1 ? ` ${set.length} of the ${fields.length} fields are set.` : '';
  return new CommandError(error.code, error.message + progress, { ...error.details, fieldsSet });
}

function isCode(error: unknown, code: CommandError['code']): boolean {
  return error instanceof CommandError && error.code === code;
}
