import { CommandError, isCode } from '../../../protocol/failure';
import type { Field, Fill, PageView } from '../../../protocol/wire';
import { DocumentGone } from '../../documents';
import type { Action } from '../action';
import { actAndReply } from '../reply';
import { withChanges } from './failure';
import { type Manner, type Planned, planFor, set, unlessGone, wasSentAsCode } from './field';
import { awaitNavigation } from './navigation';
import { confirmSubmission, dismissSuggestions, type Submitted, submitFrom } from './submit';
import { MAY_BE_USED } from './text';

type Stopped = (error: unknown, set?: Planned[]) => unknown;

/** Sets fields in order and reads each back, once at once and once more when all are set. */
export async function fill(action: Action, command: Fill): Promise<PageView> {
  return fillFields(action, command).catch(async (error) => Promise.reject(await withChanges(action, error)));
}

function fillFields(action: Action, { fields, submit }: Fill): Promise<PageView> {
  const filled: Planned[] = [];
  const stopped: Stopped = (error, set = filled) => withFieldsSet(error, set, fields);
  let submitted: Submitted | undefined;
  return actAndReply(action, {
    async act() {
      for (const [index, field] of fields.entries()) {
        const isLast = index === fields.length - 1;
        let one: Planned | undefined;
        try {
          one = await planFor(action, field, isLast && submit);
          await setUnlessSent(action, one, { commits: isLast && !submit, isSubmitted: submit });
          filled.push(one);
          if (!isLast) await moveOn(action, one);
          else if (submit) await requireArrival(action, one);
        } catch (error) {
          // The last field may raise a dialog: the reply then shows it.
          throw isLast && !submit && one?.decision.wasSent && isCode(error, 'dialog_open') ? error : stopped(error);
        }
      }
      const last = filled.at(-1);
      if (!submit || !last) return;
      const avoidsEnter = await dismissSuggestions(action, last)
        .catch(unlessGone)
        .catch((error) => Promise.reject(stopped(error)));
      await verify(action, filled, stopped);
      submitted = await submitFrom(action, last, avoidsEnter ?? false).catch((error) => {
        throw isCode(error, 'dialog_open', 'page_unresponsive') ? error : stopped(error);
      });
    },
    async confirm({ refusal }) {
      if (!submit) return verify(action, filled, stopped);
      if (refusal) throw stopped(new CommandError('not_actionable', `The form was not submitted. ${refusal}`));
      const last = filled.at(-1);
      if (!submitted || !last) return;
      await confirmSubmission(action, last, submitted).catch((error) => {
        throw isCode(error, 'value_not_set', 'outcome_unknown') ? stopped(error, filled.slice(0, -1)) : error;
      });
    },
  });
}

/** A field's deciding input may send the form, and leave no document to read back. No earlier input may. */
async function setUnlessSent(action: Action, one: Planned, manner: Manner): Promise<void> {
  await set(action, one, manner).catch((error) => {
    if (!(error instanceof DocumentGone) || !one.effects.sentInput) throw error;
    if (one.decision.wasSent) return;
    throw new CommandError(
      'outcome_unknown',
      'The page went to another document before the whole value was entered. Look at it.',
    );
  });
}

/** Leaves a field, which is when a page hears of a change to its text, and follows the page wherever that leads. */
async function moveOn(action: Action, one: Planned): Promise<void> {
  if (one.plan.kind === 'text') await action.ask(one.document, 'leaveField').catch(unlessGone);
  await requireArrival(action, one);
}

function requireArrival(action: Action, { plan }: Planned): Promise<void> {
  return awaitNavigation(action, plan.kind !== 'text' || plan.isOneTimeCode);
}

/** A page can undo a value later: when the field is left, on a timer, or as another field changes. */
async function verify(action: Action, filled: Planned[], stopped: Stopped): Promise<void> {
  const latest = new Map(filled.flatMap((one) => one.plan.expected.map(({ ref }) => [ref, one])));
  const last = filled.at(-1);
  const answers = await Promise.all(
    [...Map.groupBy(filled, ({ document }) => document.documentId).values()].map(async (fields) => {
      const questions = fields.map((one) => ({
        expected: one.plan.expected.filter(({ ref }) => latest.get(ref) === one),
        mayBeConsumed: one === last && wasSentAsCode(one),
      }));
      const found = await action
        .ask((fields[0] as Planned).document, 'checkEach', questions)
        .catch((error) => (error instanceof DocumentGone ? undefined : Promise.reject(stopped(error))));
      return fields.map((one, index) => [one, found?.[index]] as const);
    }),
  );
  const byField = new Map(answers.flat());
  const checks = filled.map((one) => byField.get(one));
  const mismatches = checks.map((check) => check?.mismatch);
  const first = mismatches.findIndex(Boolean);
  if (first < 0) {
    action.notes.push(...checks.flatMap((check) => check?.notes ?? []));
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
  const advice = filled[first]?.effects.mayHaveReachedServer ? ` ${MAY_BE_USED}` : '';
  throw stopped(
    new CommandError('value_not_set', `${mismatches[first]} The page changed it after it was filled.${advice}`),
    filled.filter((_, index) => !mismatches[index]),
  );
}

function withFieldsSet(error: unknown, set: Planned[], fields: Field[]): unknown {
  if (!(error instanceof CommandError)) return error;
  const fieldsSet = set.map(({ field }) => field.ref);
  const progress = fields.length > 1 ? ` ${set.length} of the ${fields.length} fields are set.` : '';
  return new CommandError(error.code, error.message + progress, { ...error.details, fieldsSet });
}
