import { fillText, fillTyped, fillUrl, wantedBy } from '../../common/recipes/template';
import { MASK } from '../../common/secrets/mask';
import { sleep } from '../../common/timeout';
import { CommandError, isCode } from '../../protocol/failure';
import type { Effects, RunStep, StepTaken, TakeStep } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { randomId } from '../state/ids';
import { type PersonStep, type RunProgress, runProgressOf, setRunProgress } from '../state/recipe-runs';
import { awaitWrites } from '../state/stored';
import { digestOf, hasUnattendedGrant, type UnattendedGrant } from '../state/unattended-grants';
import { currentUrl } from '../windows/page-summary';
import { dragArguments } from './drag-spots';
import { awaitControl, findControl, type Located } from './find-control';
import { looksForMasked } from './masking';
import { awaitNetworkIdle } from './network-idle';
import { beginPersonStep, endPersonStep } from './person-steps';
import { review } from './review';
import { awaitEffects, type InputCommand, runAndObserve, type StepContext } from './step-effects';
import { instructionFor } from './step-instruction';

const POLL_INTERVAL_MS = 100;
const DONE: StepTaken = { type: 'done' };
const NEXT_NOT_FOUND = 'The recorded control for the next page was not found, so there may be more rows.';
const CLICK = { type: 'click', button: 'left', count: 1 } as const;

/** Takes a step of a run, at most once however often it is asked for. */
export async function takeStep(page: Page, context: StepContext, command: TakeStep): Promise<StepTaken> {
  const { runId, index, steps, title } = command;
  const step = steps[index];
  if (!step) throw new CommandError('invalid_argument', 'The recipe has no such step.');
  const [inputs, digest] = await Promise.all([digestOf(command.inputs), digestOf(steps)]);
  const latest = runProgressOf(page)?.runId === runId ? runProgressOf(page) : undefined;
  if (latest && latest.inputs !== inputs) {
    throw new CommandError('invalid_argument', 'This run began with other inputs. Give the same, or ask again.');
  }
  const grant = { agentId: page.agentId, identityId: page.identityId, digest, title };
  const progress = latest?.index === index ? latest : undefined;
  const url = progress?.url ?? (await currentUrl(page));
  const masked = await looksForMasked(step, url);
  const shown = command.inputs.map(({ name, value, secret }) => ({ name, value: secret ? MASK : value }));
  const position = { runId, inputs, index, url, masked, shown };
  return new StepAttempt(page, context, step, command, grant, position).resume(progress);
}

function pressesEnter({ action, gesture, value }: RunStep): boolean {
  if (gesture === 'type') return value.includes('\n');
  return (action === 'press_key' || gesture === 'repeat_key') && value.endsWith('Enter');
}

class StepAttempt {
  #hasRetried = false;

  constructor(
    private readonly page: Page,
    private readonly context: StepContext,
    private readonly step: RunStep,
    private readonly command: TakeStep,
    private readonly grant: UnattendedGrant,
    private readonly position: Pick<RunProgress, 'runId' | 'inputs' | 'index' | 'url' | 'masked' | 'shown'>,
  ) {}

  async resume(progress: RunProgress | undefined): Promise<StepTaken> {
    if (progress?.state === 'done') return progress.taken;
    if (progress?.state === 'sent') return this.unknownOutcome();
    if (progress?.state !== 'person_step') return this.take();
    if (!progress.personStep.handedBack && !progress.personStep.pressed)
      return progress.personStep.withdrawn ? this.take() : { type: 'needs_person' };

    const { untouched, effects } = await this.context.withPage((access) => endPersonStep(this.page, access));
    if (progress.personStep.onlyConsents && untouched) return this.take(true);
    if (progress.personStep.pressed) return this.finish({ ...DONE, effects: await this.awaitEffects(effects) });
    setRunProgress(this.page, { ...this.position, state: untouched ? 'ready' : 'sent' });
    if (!untouched) return { ...(await this.unknownOutcome()), effects };
    return hasUnattendedGrant(this.grant) ? this.take() : { type: 'untouched' };
  }

  private async unknownOutcome(): Promise<StepTaken> {
    await this.context.withPage(awaitNetworkIdle);
    return { type: (await currentUrl(this.page)) === this.position.url ? 'unproven' : 'left' };
  }

  private async take(isAllowed = false): Promise<StepTaken> {
    const { step, context } = this;
    const { inputs } = this.command;
    const value = (step.gesture === 'type' ? fillTyped : fillText)(step.value, inputs);
    setRunProgress(this.page, { ...this.position, state: 'ready' });
    if (step.action === 'handoff') return this.handOff();
    if (step.action === 'wait_for' && step.locators.length === 0) {
      await context.run({
        type: 'wait_for',
        text: value || undefined,
        url: fillUrl(step.url, inputs),
        download: false,
      });
      return DONE;
    }
    if (step.gesture === 'wait_gone') return this.waitUntilGone(value);
    const found = step.locators.length > 0 ? await this.find() : undefined;
    if (step.action === 'wait_for') return DONE;
    if (step.action === 'read') {
      const { markdown, nextCursor } = await context.run({ type: 'read', ref: found?.ref, links: step.details?.links });
      return { ...DONE, mended: found?.mended, markdown, nextCursor };
    }
    const second = await this.findSecond();
    if (step.gesture === 'type') await this.refuseAddedEnter(found, value);
    if (step.irreversible && !isAllowed && !hasUnattendedGrant(this.grant)) return this.leaveToPerson(found, second);
    const presses = step.action === 'click' || pressesEnter(step);
    const commits = step.gesture === 'extract' ? second?.commits : presses && found?.commits;
    if (commits && !step.irreversible && !step.safe) return { type: 'unmarked' };
    if (step.gesture === 'extract') return this.extract(found, second);
    return this.send(await this.commandFor(found, second, value), { ...DONE, mended: found?.mended }).catch((error) => {
      // A label can change under the pointer. That click was refused, so the element is checked once more.
      if (!isCode(error, 'stale_ref') || step.action !== 'click' || this.#hasRetried) throw error;
      this.#hasRetried = true;
      return this.take(isAllowed);
    });
  }

  /** The call's deadline ends the wait. */
  private async waitUntilGone(text: string): Promise<StepTaken> {
    const { step, context } = this;
    const { locators } = wantedBy(step, this.command.inputs);
    if (locators.length === 0) await context.run({ type: 'wait_for', textGone: text, download: false });
    for (const locator of locators) {
      while ((await context.withPage((access) => review(access, locator))).found) await sleep(POLL_INTERVAL_MS);
    }
    return DONE;
  }

  private awaitEffects(effects: Effects): Promise<Effects> {
    return awaitEffects(this.page, this.context, effects, this.command.awaited);
  }

  private async find(): Promise<Located> {
    const { step } = this;
    const wanted = wantedBy(step, this.command.inputs);
    const found = await this.context.withPage((access) => awaitControl(access, wanted, pressesEnter(step)));
    if (found && !(found.hiddenLink && step.action !== 'click')) return found;
    throw new CommandError(
      'element_not_found',
      step.irreversible
        ? 'Its element is not there as it was recorded, and an irreversible step is never repaired.'
        : 'No locator finds its element, and nothing on the page is clearly the same one.',
    );
  }

  /** A short list may have no control for its next page. */
  private async findSecond(): Promise<Located | undefined> {
    const { second, irreversible, gesture } = this.step;
    if (!second) return undefined;
    const wanted = wantedBy({ ...second, irreversible }, this.command.inputs);
    const found = await this.context.withPage((access) => awaitControl(access, wanted, false));
    if (found || (gesture === 'extract' && !irreversible)) return found;
    throw new CommandError('element_not_found', 'No locator finds its second element.');
  }

  /** In a terminal or a one-line field, a value's line break would submit what the recording did not. */
  private async refuseAddedEnter(found: Located | undefined, text: string): Promise<void> {
    if (!text.includes('\n') || pressesEnter(this.step)) return;
    if (await found?.document.call('takesLineBreaks', found.ref)) return;
    throw new CommandError('not_actionable', 'A value has a line break, which would press Enter here.');
  }

  /** Turning pages cannot be repeated: a second attempt would begin in the middle. */
  private async extract(found: Located | undefined, next: Located | undefined): Promise<StepTaken> {
    const { second, details } = this.step;
    const { sink = '' } = this.command;
    if (next) setRunProgress(this.page, { ...this.position, state: 'sent' });
    await awaitWrites();
    try {
      const table = await this.context.run({
        type: 'extract',
        ref: found?.ref,
        next: next?.ref,
        maxRows: details?.maxRows,
        sink,
      });
      const doubt = second && !next ? { complete: false, notes: [NEXT_NOT_FOUND, ...(table.notes ?? [])] } : {};
      return { ...DONE, mended: found?.mended, table: { ...table, ...doubt } };
    } catch (error) {
      if (!this.context.hasSentInput()) setRunProgress(this.page, { ...this.position, state: 'ready' });
      throw error;
    }
  }

  private async commandFor(
    found: Located | undefined,
    second: Located | undefined,
    value: string,
  ): Promise<InputCommand> {
    const { action, url, gesture, details = {} } = this.step;
    if (action === 'navigate') return { type: 'navigate', url: fillUrl(url, this.command.inputs) };
    if (action === 'press_key') return { type: 'press_key', key: this.step.value, ref: found?.ref };
    if (found && action === 'fill')
      return { type: 'fill', fields: [{ ref: found.ref, values: [value] }], submit: false };
    if (found && action === 'hover') return { type: 'hover', ref: found.ref };
    const { file, inputs } = this.command;
    if (gesture === 'repeat_key' && details.count)
      return { type: 'repeat_key', key: this.step.value, ref: found?.ref, count: details.count };
    if (gesture === 'type') {
      const replace = details.replace && fillText(details.replace, inputs);
      if (replace === '' && details.replace) throw new CommandError('not_actionable', 'The text to replace is empty.');
      return { type: 'type_text', text: value, ref: found?.ref, at: details.at, replace };
    }
    if (found && gesture === 'drag') {
      if (second && !details.start && !details.end) return { type: 'drag', ref: found.ref, to: second.ref };
      const ends = await this.context.withPage((access) => dragArguments(access, found, second, details));
      return { type: 'drag_pointer', ...ends };
    }
    if (found && gesture === 'upload' && file) return { type: 'upload', ref: found.ref, ...file };
    if (found && gesture === 'double_click') return { ...CLICK, count: 2, modifiers: [], ref: found.ref };
    if (found && gesture === 'right_click') return { ...CLICK, button: 'right', modifiers: [], ref: found.ref };
    if (!found || action !== 'click') throw new CommandError('invalid_argument', 'A recipe cannot take such a step.');
    return found.hiddenLink ? { type: 'navigate', url: found.hiddenLink } : { ...CLICK, modifiers: [], ref: found.ref };
  }

  /** Stores the progress first, so that a worker that restarts meanwhile does not send the input again. */
  private async send(command: InputCommand, taken: StepTaken): Promise<StepTaken> {
    setRunProgress(this.page, { ...this.position, state: 'sent' });
    await awaitWrites();
    try {
      let effects = await runAndObserve(this.page, this.context, command, this.step.irreversible);
      // Going to the same page with a `#` loads nothing, and would leave the last run's results on it.
      if (
        this.position.index === 0 &&
        command.type === 'navigate' &&
        !effects.loaded &&
        effects.downloads.length === 0
      ) {
        effects = await runAndObserve(this.page, this.context, { type: 'navigate', action: 'reload' }, false);
      }
      return this.finish({ ...taken, effects: await this.awaitEffects(effects) });
    } catch (error) {
      if (this.context.hasSentInput() && isCode(error, 'page_closed')) {
        throw new CommandError('outcome_unknown', 'The page closed while a step was being taken.');
      }
      if (!this.context.hasSentInput()) setRunProgress(this.page, { ...this.position, state: 'ready' });
      throw error;
    }
  }

  private finish(taken: StepTaken): StepTaken {
    setRunProgress(this.page, { ...this.position, state: 'done', taken });
    return taken;
  }

  /** Skips a sign-in step if the page shows neither a login wall nor the sign-in link: the person is signed in. */
  private async handOff(): Promise<StepTaken> {
    const { step, context } = this;
    const needsPerson = { type: 'needs_person' } as const;
    if (step.irreversible) setRunProgress(this.page, { ...this.position, state: 'handed_over' });
    if (!step.signIn) return needsPerson;
    const { landing } = await context.withPage(review);
    if (landing.needsPerson || !landing.readable) return needsPerson;
    if (step.locators.length === 0) return DONE;
    const wanted = { ...wantedBy(step, this.command.inputs), irreversible: true };
    const link = await context.withPage((access) => findControl(access, wanted, false));
    return link && !link.hiddenLink ? this.send({ ...CLICK, modifiers: [], ref: link.ref }, needsPerson) : DONE;
  }

  private async leaveToPerson(found: Located | undefined, second: Located | undefined): Promise<StepTaken> {
    const { step } = this;
    const { action, gesture = '' } = step;
    const outlined = gesture === 'extract' ? second : found;
    const isExact = /^(type|repeat_key|drag|extract)$/.test(gesture);
    const personStep: PersonStep = {
      key: randomId('t', 16),
      grant: this.grant,
      type: isExact ? 'other' : action === 'fill' || action === 'press_key' ? action : 'click',
      onlyConsents: isExact || gesture === 'upload',
      control: await outlined?.document.call('describeControl', 'press', outlined.ref),
      instruction: instructionFor(step, this.position.shown, found?.description, second?.description),
    };
    setRunProgress(this.page, { ...this.position, state: 'person_step', personStep });
    if (outlined) await beginPersonStep(this.page, outlined, personStep);
    return { type: 'needs_person' };
  }
}
