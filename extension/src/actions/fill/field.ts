import { DocumentGone, isRemoval, locate, type PageDocument } from '../../documents';
import type { Plan } from '../../injected/acting/fill/plan';
import type { Finding } from '../../injected/acting/fill/read-back';
import { CommandError, isCode } from '../../protocol/failure';
import type { Field } from '../../protocol/wire';
import { noteControl } from '../../recipes/recording';
import { remember } from '../../secrets/vault';
import type { Action } from '../action';
import { clickOn } from '../click';
import { settle } from '../settle';
import { choose } from './choice';
import { cutShort } from './cut-short';
import { setDate } from './date';
import { Effects } from './effects';
import { slide } from './slider';
import { typeParts, typeText } from './text';

/** How long a page gets to decide on a navigation, from a timer or after a request. */
const DECIDING_MS = 1000;
/** Leaves a call the time to say which fields are set. */
const REPLY_MS = 1000;

export interface Planned {
  readonly field: Field;
  readonly document: PageDocument;
  readonly plan: Plan;
  /** Since the work on this field began. */
  readonly effects: Effects;
}

export async function planFor(action: Action, field: Field, submits: boolean): Promise<Planned> {
  const attempt = async () => {
    const { document, ref } = await action.guard(() => locate(action.visit, field.ref));
    void noteControl(action, field.ref, 'fill', { document, ref });
    await action.watch(document);
    const plan = await action.ask(document, 'planFill', ref, field.values, submits);
    return { field, document, plan, effects: new Effects(action) };
  };
  return attempt().catch(async (error) => {
    // An earlier field may be what brings this one onto the page, or a new document with it.
    if (!action.sentInput || !(error instanceof DocumentGone || isCode(error, 'element_not_found'))) throw error;
    await settle(action);
    return attempt();
  });
}

/** Sets a field and reads it back. */
export async function set(action: Action, one: Planned, commit: boolean): Promise<void> {
  const { document, plan, effects } = one;
  let { complaint, isGone } = await enter(action, one, commit).catch((error) => {
    if (!effects.sentInput || !isRemoval(error)) throw error;
    throw new CommandError(
      'outcome_unknown',
      'The page redrew or removed the control as it was being set. Look at the page before trying again.',
    );
  });
  if (complaint && wasSentAsCode(one)) complaint = await action.ask(document, 'firstUnset', plan.expected, true);
  if (complaint) throw new CommandError('value_not_set', complaint);
  if (!isGone) return;
  await settle(action);
  const gone = 'The page took the field away as it was filled, so it could not be read back.';
  if ((plan.kind === 'text' || plan.kind === 'parts') && !effects.requestedOrNavigated) {
    throw new CommandError('outcome_unknown', `${gone} Look at the page before trying again.`);
  }
  action.notes.push(gone);
}

/** A complete one-time code often sends itself, and its field is then emptied. */
export const wasSentAsCode = ({ plan, effects }: Planned) => plan.isOneTimeCode && effects.posted;

async function enter(action: Action, { field, document, plan }: Planned, commit: boolean): Promise<Finding> {
  const { values } = field;
  if (plan.isSecret && (plan.kind === 'text' || plan.kind === 'parts')) await remember(values);
  const readBack = () => action.ask(document, 'readBack', plan.expected, commit && plan.kind === 'text');
  action.notes.push(...(plan.notes ?? []));
  switch (plan.kind) {
    case 'text':
      return typeText(action, { document, ref: plan.ref }, plan.text, plan.typing, readBack);
    case 'parts':
      await typeParts(action, document, plan.parts);
      break;
    case 'native':
      await action.guard(() => action.asInput(() => document.call('setNative', plan.ref, values)));
      break;
    case 'clicks':
      for (const [index, ref] of plan.refs.entries()) {
        await clickOn(action, { document, ref }).catch(index > 0 ? cutShort : undefined);
      }
      break;
    case 'choice':
      return choose(action, { document, ref: plan.ref }, values, plan.isEditable, readBack);
    case 'date':
      await setDate(action, { document, ref: plan.ref }, plan.iso, plan.spellings, readBack);
      break;
    case 'slider':
      await slide(action, { document, ref: plan.ref }, plan.value).catch(cutShort);
      break;
  }
  return readBack();
}

/** Waits out a navigation that a field began, so that no input goes to a document on its way out. False if it lasts. */
export async function awaitNavigation(action: Action, { plan }: Planned): Promise<boolean> {
  const loading = () => action.tab.loads.busyUntil(action.loadsSince);
  if (plan.kind !== 'text' || plan.isOneTimeCode) await settle(action, DECIDING_MS);
  return action.waitOut(loading, performance.now() + action.visit.remainingMs() - REPLY_MS);
}

/** For `catch`: a document that has gone gives no answer. */
export function unlessGone(error: unknown): undefined {
  if (!(error instanceof DocumentGone)) throw error;
}
