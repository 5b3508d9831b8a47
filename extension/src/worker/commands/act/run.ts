import { isInput } from '../../../protocol/command-kinds';
import { CommandError } from '../../../protocol/failure';
import type { Act, Acted, ActStep, Effects, Failure, PageView, StepOutput, StopCause } from '../../../protocol/wire';
import { Action, type ActionObserver } from '../../actions/action';
import { withPrompts } from '../../actions/prompts';
import { addressOnlyView, readView } from '../../actions/reply';
import { requestOutcomeOf } from '../../actions/request-outcome';
import { locate, topOf } from '../../documents';
import type { PageAccess } from '../../documents/page-access';
import { reportedFailure } from '../../policy/deadline';
import type { Page } from '../../policy/pages';
import { rememberOutline } from '../../reading/last-outlines';
import { estimateTokens } from '../../reading/tokens';
import { entriesOf } from '../../recipes/journal';
import { recorder } from '../../recipes/recording';
import { refuseMask } from '../../secrets/refuse-mask';
import { ownPage } from '../../state/guard';
import { runWithAccess } from '../browsing';
import { runQueued, runUnqueued } from '../page-queue';
import type { RunningCall } from '../running';
import { firstGroupOf, type StepGroup, stepsDoneBefore, stepsTriedBefore, withoutFieldCount } from './groups';
import { isCutShort, keptResultOf, lastingErrorOf, notesOf, type StepResult, wasRefused } from './outputs';
import { forgetProgress, recordProgress, stepsDoneEarlier } from './progress';
import { StopRules } from './stop-rules';

/** No step starts with less time than this, since it might be cut off after its input. */
const MIN_STEP_MS = 2000;
/** With one more step's output and the page, a reply stays under the 25,000 tokens that some clients accept. */
const MAX_OUTPUT_TOKENS = 12_000;

/** Runs the steps of an act, each under the guards of its own command. */
export function runAct(call: RunningCall, act: Act): Promise<Acted> {
  for (const { command } of act.steps) refuseMask(command);
  const page = ownPage(call.scope.agentId, act.pageId);
  return runQueued(call, page, async (access) => {
    const doneBefore = await stepsDoneEarlier(act, () => documentIdOf(access));
    return new ActRun(call, page, act, access, doneBefore).run();
  });
}

class ActRun {
  readonly #before;
  readonly #rules: StopRules;
  readonly #outputs: StepOutput[] = [];
  readonly #views: PageView[] = [];
  #done: number;
  #tried: number;
  /** Whether the step after those that are done may have taken effect. */
  #isStepBegun = false;
  /** The last step's view, if it says all that has changed since before the first step. */
  #wholeView?: PageView;

  constructor(
    private readonly call: RunningCall,
    private readonly page: Page,
    private readonly act: Act,
    private readonly access: PageAccess,
    doneBefore: number,
  ) {
    this.#done = this.#tried = doneBefore;
    this.#before = rememberOutline(page.id);
    this.#rules = new StopRules(this.#before.wall);
  }

  async run(): Promise<Acted> {
    const doneBefore = this.#done;
    let failure: Failure | undefined;
    let stoppedBy: StopCause | undefined;
    try {
      while (!failure && !stoppedBy) {
        this.call.steps = { done: this.#done, inputSent: false };
        const group = firstGroupOf(this.act.steps.slice(this.#done));
        if (!group) break;
        stoppedBy = await this.#stopCauseBefore(group);
        if (!stoppedBy) failure = await this.#runGroup(group);
      }
      const view = failure?.code === 'page_unresponsive' ? undefined : await this.#finalView();
      if (failure || stoppedBy) await this.#recordStop();
      this.call.check();
      if (!failure && !stoppedBy) forgetProgress(this.act);
      return {
        stepsDone: this.#done,
        doneBefore,
        stepsTried: this.#tried,
        outputs: this.#outputs,
        failure,
        // A warning about the last input leaves no step to stop, but the agent must still hear of it.
        stoppedBy: stoppedBy ?? (!failure && this.#rules.doubt === 'warning' ? 'warning' : undefined),
        view,
      };
    } catch (error) {
      await this.#recordStop();
      throw error;
    }
  }

  async #recordStop(): Promise<void> {
    const obstacle = this.#isStepBegun ? 'step_begun' : this.#rules.doubt === 'warning' ? 'warning' : undefined;
    const documentId = this.#rules.blocker ? undefined : await documentIdOf(this.access);
    recordProgress(this.act, { done: this.#done, obstacle, documentId });
  }

  async #stopCauseBefore({ command }: StepGroup): Promise<StopCause | undefined> {
    const cause = await this.#rules.causeBefore(command, () => this.#entersPasswordNext());
    if (cause) return cause;
    if (this.access.remainingMs() < MIN_STEP_MS) return 'deadline';
    return estimateTokens(JSON.stringify(this.#outputs)) > MAX_OUTPUT_TOKENS ? 'reply_full' : undefined;
  }

  async #entersPasswordNext(): Promise<boolean> {
    for (const ref of refsFilledBy(this.act.steps.slice(this.#done))) {
      const target = await locate(this.access, ref).catch(() => undefined);
      const control = await target?.document.call('describeControl', 'fill', target.ref).catch(() => undefined);
      if (control?.secret) return true;
    }
    return false;
  }

  async #runGroup(group: StepGroup): Promise<Failure | undefined> {
    const { call, page, act } = this;
    const progress = { done: this.#done, inputSent: false };
    call.steps = progress;
    const lastEntry = (await entriesOf(page.id)).at(-1);
    let action: Action | undefined;
    const observer: ActionObserver = {
      ...recorder,
      around(started, command, work) {
        action = started;
        return recorder.around(started, command, work);
      },
    };
    const onInput = () => {
      progress.inputSent = true;
      if (this.#isStepBegun || !isInput(group.command)) return;
      this.#isStepBegun = true;
      // For a worker that restarts before the steps end.
      recordProgress(act, { done: progress.done, obstacle: 'step_begun' });
    };
    try {
      const result = await runUnqueued(call, page, (access) =>
        runWithAccess(call, page, group.command, stepAccess(access, group.timeoutMs, onInput), observer),
      );
      // A hold that began meanwhile discards the result.
      call.check();
      const entry = (await entriesOf(page.id)).at(-1);
      this.#done += group.count;
      this.#tried = this.#done;
      this.#isStepBegun = false;
      const effects = entry === lastEntry ? undefined : entry?.effects;
      await this.#take(group, result, action, effects);
      const isConfirmed = effects?.messages.some(({ tone }) => tone === 'success');
      if (action && requestOutcomeOf(action).answeredInPlace && !isConfirmed) await this.#keepReturnedForm();
      return undefined;
    } catch (error) {
      if (!(error instanceof CommandError) || call.signal.aborted) throw error;
      this.#wholeView = undefined;
      const steps = act.steps.slice(this.#done, this.#done + group.count);
      this.#tried += stepsTriedBefore(error.failure, steps);
      this.#done += stepsDoneBefore(error.failure, steps);
      const wasNotFound = /^(element_not_found|ambiguous_ref)$/.test(error.code) && this.#done > progress.done;
      if (wasNotFound) this.#isStepBegun = false;
      return reportedFailure(group.count > 1 ? withoutFieldCount(error.failure) : error.failure, {
        inputSent: progress.inputSent,
        wasCutShort: false,
      });
    }
  }

  async #take({ command }: StepGroup, result: StepResult, action: Action | undefined, effects: Effects | undefined) {
    const view = 'pageId' in result ? result : undefined;
    const isLast = this.#done === this.act.steps.length;
    const isWhole = isLast && command.type !== 'snapshot' && (action?.hasNewDocument || this.#views.length === 0);
    this.#wholeView = isWhole && view?.snapshot !== undefined ? view : undefined;
    const lastingError = action && effects && lastingErrorOf(this.page, action, command, effects);
    const mayHaveFailed =
      action?.hasWarning || lastingError !== undefined || (view && wasRefused(command, view, effects));
    const notes =
      view && (mayHaveFailed || !this.#wholeView) ? await notesOf(command, view, effects, lastingError) : [];
    const kept = this.#wholeView ? undefined : keptResultOf(command, result);
    if (notes.length > 0 || kept) this.#outputs.push({ index: this.#done - 1, notes, result: kept });
    if (isCutShort(command, result)) this.#rules.doubt = 'warning';
    if (!view) return;

    this.#views.push(view);
    this.#rules.update(command, view, { hasNewDocument: action?.hasNewDocument, mayHaveFailed });
  }

  /** A site shows an edit conflict or a preview with the form again, and leaving that page would lose the input. */
  async #keepReturnedForm(): Promise<void> {
    if (this.act.steps[this.#done]?.command.type !== 'navigate' || this.#rules.doubt || this.#rules.blocker) return;
    const top = await topOf(this.access);
    if (top.kind !== 'inside' || !(await top.document.call('postsToItself').catch(() => true))) return;
    this.#rules.doubt = 'warning';
    const note = 'The site answered with the form again, so it may not have taken it.';
    const output = this.#outputs.find(({ index }) => index === this.#done - 1);
    if (output) output.notes.push(note);
    else this.#outputs.push({ index: this.#done - 1, notes: [note] });
  }

  async #finalView(): Promise<PageView> {
    const view = this.#wholeView ?? (await this.#readChanges());
    const all = [...new Set([...this.#views, view])];
    return {
      ...view,
      ...(this.#rules.doubt === 'busy' && { settled: false }),
      openedPages: all.flatMap(({ openedPages = [] }) => openedPages),
      downloads: [
        ...new Map(all.flatMap(({ downloads = [] }) => downloads).map((each) => [each.downloadId, each])).values(),
      ],
    };
  }

  async #readChanges(): Promise<PageView> {
    this.#before.restore();
    const action = new Action(this.access, recorder);
    try {
      return await withPrompts(action, await readView(action, true).catch(() => addressOnlyView(action)));
    } finally {
      action.end();
    }
  }
}

async function documentIdOf({ tabId }: PageAccess): Promise<string> {
  const frame = await chrome.webNavigation.getFrame({ tabId, frameId: 0 }).catch(() => null);
  return frame?.documentId ?? '';
}

/** The access of one step, which has its own timeout within the call's. */
function stepAccess(access: PageAccess, timeoutMs: number, onInput: () => void): PageAccess {
  const end = performance.now() + timeoutMs;
  return {
    ...access,
    remainingMs: () => Math.min(access.remainingMs(), Math.max(end - performance.now(), 0)),
    beforeInput() {
      access.beforeInput();
      onInput();
    },
  };
}

/** The refs of the fields that the first steps enter text into. */
function refsFilledBy(steps: readonly ActStep[]): string[] {
  const refs = steps.map(({ command }) => {
    if (command.type === 'fill') return command.fields.map(({ ref }) => ref);
    return command.type === 'type_text' && command.ref !== undefined ? [command.ref] : undefined;
  });
  const end = refs.indexOf(undefined);
  return refs.slice(0, end < 0 ? undefined : end).flatMap((each) => each ?? []);
}
