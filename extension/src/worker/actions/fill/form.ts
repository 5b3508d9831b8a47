import { CommandError, isCode } from '../../../protocol/failure';
import type { Field, Fill, PageView } from '../../../protocol/wire';
import { DocumentGone } from '../../documents';
import type { Action } from '../action';
import { actAndReply } from '../reply';
import { withChanges } from './failure';
import { ignoreDocumentGone, type PlannedField, planField, type SetOptions, setField, wasSentAsCode } from './field';
import { awaitNavigation } from './navigation';
import { confirmSubmission, dismissSuggestions, type Submitted, submitFrom } from './submit';
import { MAY_BE_USED } from './text';

type AddProgress = (error: unknown, set?: PlannedField[]) => unknown;

/** Sets fields in order and reads each back, once at once and once more when all are set. */
export async function fill(action: Action, command: Fill): Promise<PageView> {
  return fillFields(action, command).catch(async (error) => Promise.reject(await withChanges(action, error)));
}

function fillFields(action: Action, { fields, submit }: Fill): Promise<PageView> {
  const filled: PlannedField[] = [];
  const addProgress: AddProgress = (error, set = filled) => withFieldsSet(error, set, fields);
  let submitted: Submitted | undefined;
  return actAndReply(action, {
    async act() {
      for (const [index, field] of fields.entries()) {
        const isLast = index === fields.length - 1;
        let planned: PlannedField | undefined;
        try {
          planned = await planField(action, field, isLast && submit);
          await setUnlessSent(action, planned, { commits: isLast && !submit, isSubmitted: submit });
          filled.push(planned);
          if (!isLast) await leaveField(action, planned);
          else if (submit) await awaitFieldNavigation(action, planned);
        } catch (error) {
          // The last field may raise a dialog: the reply then shows it.
          throw isLast && !submit && planned?.finalInput.wasSent && isCode(error, 'dialog_open')
            ? error
            : addProgress(error);
        }
      }
      const last = filled.at(-1);
      if (!submit || !last) return;
      const avoidsEnter = await dismissSuggestions(action, last)
        .catch(ignoreDocumentGone)
        .catch((error) => Promise.reject(addProgress(error)));
      await verify(action, filled, addProgress);
      submitted = await submitFrom(action, last, avoidsEnter ?? false).catch((error) => {
        throw isCode(error, 'dialog_open', 'page_unresponsive') ? error : addProgress(error);
      });
    },
    async confirm({ refusal }) {
      if (!submit) return verify(action, filled, addProgress);
      if (refusal) throw addProgress(new CommandError('not_actionable', `The form was not submitted. ${refusal}`));
      const last = filled.at(-1);
      if (!submitted || !last) return;
      await confirmSubmission(action, last, submitted).catch((error) => {
        throw isCode(error, 'value_not_set', 'outcome_unknown') ? addProgress(error, filled.slice(0, -1)) : error;
      });
    },
  });
}

/** Sets a field. A navigation after its final input counts as success; an earlier one is `outcome_unknown`. */
async function setUnlessSent(action: Action, planned: PlannedField, options: SetOptions): Promise<void> {
  await setField(action, planned, options).catch((error) => {
    if (!(error instanceof DocumentGone) || !planned.effects.sentInput) throw error;
    if (planned.finalInput.wasSent) return;
    throw new CommandError(
      'outcome_unknown',
      'The page went to another document before the whole value was entered. Look at it.',
    );
  });
}

/** Blurs a text field, which fires its change event, and waits for any resulting navigation. */
async function leaveField(action: Action, planned: PlannedField): Promise<void> {
  if (planned.plan.kind === 'text') await action.callPage(planned.document, 'leaveField').catch(ignoreDocumentGone);
  await awaitFieldNavigation(action, planned);
}

async function awaitFieldNavigation(action: Action, planned: PlannedField): Promise<void> {
  const { plan } = planned;
  await awaitNavigation(action, plan.isOneTimeCode || (plan.kind !== 'text' && (await mayReact(action, planned))));
}

/** A choice or a toggle often reloads part of a form, but settling after each one costs a frame. */
async function mayReact(action: Action, { document, plan, effects }: PlannedField): Promise<boolean> {
  const ref = plan.expected[0]?.ref;
  if (!ref || !/^(native|clicks)$/.test(plan.kind) || effects.mayHaveReachedServer) return true;
  const reacts = await action.callPage(document, 'reactsToFill', ref).catch(() => true);
  return reacts || effects.mayHaveReachedServer;
}

/** A page can undo a value later: when the field is left, on a timer, or as another field changes. */
async function verify(action: Action, filled: PlannedField[], addProgress: AddProgress): Promise<void> {
  const latest = new Map(filled.flatMap((planned) => planned.plan.expected.map(({ ref }) => [ref, planned])));
  const last = filled.at(-1);
  const answers = await Promise.all(
    [...Map.groupBy(filled, ({ document }) => document.documentId).values()].map(async (fields) => {
      const requests = fields.map((planned) => ({
        expected: planned.plan.expected.filter(({ ref }) => latest.get(ref) === planned),
        mayBeConsumed: planned === last && wasSentAsCode(planned),
      }));
      const found = await action
        .callPage((fields[0] as PlannedField).document, 'checkEach', requests)
        .catch((error) => (error instanceof DocumentGone ? undefined : Promise.reject(addProgress(error))));
      return fields.map((planned, index) => [planned, found?.[index]] as const);
    }),
  );
  const byField = new Map(answers.flat());
  const checks = filled.map((planned) => byField.get(planned));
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
  throw addProgress(
    new CommandError('value_not_set', `${mismatches[first]} The page changed it after it was filled.${advice}`),
    filled.filter((_, index) => !mismatches[index]),
  );
}

function withFieldsSet(error: unknown, set: PlannedField[], fields: Field[]): unknown {
  if (!(error instanceof CommandError)) return error;
  const fieldsSet = set.map(({ field }) => field.ref);
  const progress = fields.length > 1 ? ` ${set.length} of the ${fields.length} fields are set.` : '';
  return new CommandError(error.code, error.message + progress, { ...error.details, fieldsSet });
}
