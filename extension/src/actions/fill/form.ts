import { DocumentGone } from '../../documents';
import { CommandError, isCode } from '../../protocol/failure';
import type { Field, Fill, PageView } from '../../protocol/wire';
import type { Action } from '../action';
import { actAndReply } from '../reply';
import type { Effects } from './effects';
import { awaitNavigation, type Planned, planFor, set, unlessGone, wasSentAsCode } from './field';
import { noteIdleEnter, submitFrom } from './submit';
import { MAY_BE_USED } from './text';

type Stopped = (error: unknown, set?: Planned[]) => unknown;

/** Sets fields in order and reads each back, once at once and once more when all are set. */
export function fill(action: Action, { fields, submit }: Fill): Promise<PageView> {
  const filled: Planned[] = [];
  const stopped: Stopped = (error, set = filled) => withFieldsSet(error, set, fields);
  let enter: Effects | undefined;
  return actAndReply(action, {
    async act() {
      for (const [index, field] of fields.entries()) {
        const isLast = index === fields.length - 1;
        let sentAll = false;
        try {
          const one = await planFor(action, field, isLast && submit);
          sentAll = isLast && !submit && !['choice', 'parts', 'date'].includes(one.plan.kind);
          // A field's own input may send the form, and leave no document to read back.
          await set(action, one, isLast && !submit).catch((error) =>
            one.effects.sentInput ? unlessGone(error) : Promise.reject(error),
          );
          filled.push(one);
          if (!isLast) await moveOn(action, one);
          else if (submit) await requireArrival(action, one);
        } catch (error) {
          // The last field may raise a dialog: the reply then shows it.
          throw sentAll && isCode(error, 'dialog_open') ? error : stopped(error);
        }
      }
      const last = filled.at(-1);
      if (!submit || !last) return;
      await verify(action, filled, stopped);
      enter = await submitFrom(action, last).catch((error) => {
        throw isCode(error, 'dialog_open', 'page_unresponsive') ? error : stopped(error);
      });
    },
    async confirm({ refusal }) {
      if (!submit) return verify(action, filled, stopped);
      if (refusal) throw stopped(new CommandError('not_actionable', `The form was not submitted. ${refusal}`));
      const last = filled.at(-1);
      if (enter && last) await noteIdleEnter(action, last, enter);
    },
  });
}

/** Leaves a field, which is when a page hears of a change to its text, and follows the page wherever that leads. */
async function moveOn(action: Action, one: Planned): Promise<void> {
  if (one.plan.kind === 'text') await action.ask(one.document, 'leaveField').catch(unlessGone);
  await requireArrival(action, one);
}

async function requireArrival(action: Action, one: Planned): Promise<void> {
  if (await awaitNavigation(action, one)) return;
  throw new CommandError(
    'timeout',
    'A field sent the page to another document, which is still loading. Look at the page before going on.',
  );
}

/** A page can undo a value later: when the field is left, on a timer, or as another field changes. */
async function verify(action: Action, filled: Planned[], stopped: Stopped): Promise<void> {
  const latest = new Map(filled.flatMap((one) => one.plan.expected.map(({ ref }) => [ref, one])));
  const last = filled.at(-1);
  const complaints = await Promise.all(
    filled.map((one) => {
      const expected = one.plan.expected.filter(({ ref }) => latest.get(ref) === one);
      return action
        .ask(one.document, 'firstUnset', expected, one === last && wasSentAsCode(one))
        .catch((error) => (error instanceof DocumentGone ? undefined : Promise.reject(stopped(error))));
    }),
  );
  const first = complaints.findIndex(Boolean);
  if (first < 0) {
    if (
      filled.some(
        ({ document }) =>
          document.frameId === last?.document.frameId && document.documentId !== last.document.documentId,
      )
    ) {
      action.notes.push('The page went to another document part way. Check that it kept the earlier fields.');
    }
    return;
  }
  const advice = filled[first]?.effects.requestedOrNavigated ? ` ${MAY_BE_USED}` : '';
  throw stopped(
    new CommandError('value_not_set', `${complaints[first]} The page changed it after it was filled.${advice}`),
    filled.filter((_, index) => !complaints[index]),
  );
}

function withFieldsSet(error: unknown, set: Planned[], fields: Field[]): unknown {
  if (!(error instanceof CommandError)) return error;
  const fieldsSet = set.map(({ field }) => field.ref);
  const progress = fields.length > 1 ? ` ${set.length} of the ${fields.length} fields are set.` : '';
  return new CommandError(error.code, error.message + progress, { ...error.details, fieldsSet });
}
