import { clip } from '../../common/outline-line';
import { CommandError } from '../../protocol/failure';
import type { Input, PageCommand, PageView, RunStep, StepTaken, TakeStep } from '../../protocol/wire';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { randomId } from '../state/ids';
import { type PersonStep, type RunProgress, runProgressOf, setRunProgress } from '../state/recipe-runs';
import { awaitWrites } from '../state/stored';
import { digestOf, hasUnattendedGrant, type UnattendedGrant } from '../state/unattended-grants';
import { currentUrl } from '../windows/page-summary';
import { awaitControl, findControl, type Located } from './find-control';
import { looksForMasked } from './masking';
import { awaitNetworkIdle } from './network-idle';
import { beginPersonStep, endPersonStep } from './person-steps';
import { review } from './review';
import { fillText, fillUrl, wantedBy } from './template';

type StepCommand = PageCommand extends infer C ? (C extends PageCommand ? Omit<C, 'pageId'> : never) : never;

/** How a step uses its page. `withPage` and `run` pass the same access checks as any tool. */
export interface StepContext {
  withPage<R>(work: (access: PageAccess) => Promise<R>): Promise<R>;
  run(command: StepCommand): Promise<PageView>;
  hasSentInput(): boolean;
}

const DONE: StepTaken = { type: 'done' };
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
  return new StepAttempt(page, context, step, command.inputs, grant, { runId, inputs, index, url, masked }).resume(
    progress,
  );
}

function pressesEnter({ action, value }: RunStep): boolean {
  return action === 'press_key' && value.endsWith('Enter');
}

class StepAttempt {
  constructor(
    private readonly page: Page,
    private readonly context: StepContext,
    private readonly step: RunStep,
    private readonly inputs: Input[],
    private readonly grant: UnattendedGrant,
    private readonly position: Pick<RunProgress, 'runId' | 'inputs' | 'index' | 'url' | 'masked'>,
  ) {}

  async resume(progress: RunProgress | undefined): Promise<StepTaken> {
    if (progress?.state === 'done') return progress.taken;
    if (progress?.state === 'sent') return this.unknownOutcome();
    if (progress?.state !== 'person_step') return this.take();
    if (!progress.personStep.handedBack && !progress.personStep.pressed)
      return progress.personStep.withdrawn ? this.take() : { type: 'needs_person' };

    const untouched = await this.context.withPage(endPersonStep);
    if (progress.personStep.pressed) return this.finish(DONE);
    setRunProgress(this.page, { ...this.position, state: untouched ? 'ready' : 'sent' });
    if (!untouched) return this.unknownOutcome();
    return hasUnattendedGrant(this.grant) ? this.take() : { type: 'untouched' };
  }

  private async unknownOutcome(): Promise<StepTaken> {
    await this.context.withPage(awaitNetworkIdle);
    return { type: (await currentUrl(this.page)) === this.position.url ? 'unproven' : 'left' };
  }

  private async take(): Promise<StepTaken> {
    const { step, context, inputs } = this;
    const value = fillText(step.value, inputs);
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
    const found = step.locators.length > 0 ? await this.find() : undefined;
    if (step.action === 'wait_for') return DONE;
    if (step.action === 'read') {
      const { markdown } = await context.run({ type: 'read', ref: found?.ref });
      return { ...DONE, mended: found?.mended, markdown };
    }
    if (step.irreversible && !hasUnattendedGrant(this.grant)) return this.leaveToPerson(found, value);
    const presses = step.action === 'click' || pressesEnter(step);
    if (presses && found?.commits && !step.irreversible && !step.safe) return { type: 'unmarked' };
    return this.send(this.commandFor(found, value), { ...DONE, mended: found?.mended });
  }

  private async find(): Promise<Located> {
    const { step } = this;
    const wanted = wantedBy(step, this.inputs);
    const found = await this.context.withPage((access) => awaitControl(access, wanted, pressesEnter(step)));
    if (found && !(found.hiddenLink && step.action !== 'click')) return found;
    throw new CommandError(
      'element_not_found',
      step.irreversible
        ? 'Its element is not there as it was recorded, and an irreversible step is never repaired.'
        : 'No locator finds its element, and nothing on the page is clearly the same one.',
    );
  }

  private commandFor(found: Located | undefined, value: string): StepCommand {
    const { action, url } = this.step;
    if (action === 'navigate') return { type: 'navigate', url: fillUrl(url, this.inputs) };
    if (action === 'press_key') return { type: 'press_key', key: this.step.value, ref: found?.ref };
    if (found && action === 'fill')
      return { type: 'fill', fields: [{ ref: found.ref, values: [value] }], submit: false };
    if (found && action === 'hover') return { type: 'hover', ref: found.ref };
    if (!found || action !== 'click') throw new CommandError('invalid_argument', 'A recipe cannot take such a step.');
    return found.hiddenLink ? { type: 'navigate', url: found.hiddenLink } : { ...CLICK, modifiers: [], ref: found.ref };
  }

  /** Stores the progress first, so that a worker that restarts meanwhile does not send the input again. */
  private async send(command: StepCommand, taken: StepTaken): Promise<StepTaken> {
    setRunProgress(this.page, { ...this.position, state: 'sent' });
    await awaitWrites();
    try {
      const { dialog } = await this.context.run(command);
      // The person's permission for an irreversible step covers its confirmation dialog.
      const accepts = dialog?.type === 'alert' || (dialog?.type === 'confirm' && this.step.irreversible);
      if (accepts) await this.context.run({ type: 'handle_dialog', accept: true });
      return this.finish(taken);
    } catch (error) {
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
    const wanted = { ...wantedBy(step, this.inputs), irreversible: true };
    const link = await context.withPage((access) => findControl(access, wanted, false));
    return link && !link.hiddenLink ? this.send({ ...CLICK, modifiers: [], ref: link.ref }, needsPerson) : DONE;
  }

  private async leaveToPerson(found: Located | undefined, value: string): Promise<StepTaken> {
    const { action, url } = this.step;
    const subject = found?.description ?? 'the page';
    const personStep: PersonStep = {
      key: randomId('t', 16),
      grant: this.grant,
      type: action === 'fill' || action === 'press_key' ? action : 'click',
      control: await found?.document.call('describeControl', 'press', found.ref),
      instruction:
        {
          fill: `Set ${subject} to “${clip(value, 200)}”`,
          press_key: `Press ${value} in ${subject}`,
          navigate: `Open ${fillUrl(url, this.inputs)}`,
        }[action as string] ?? `Press ${subject}`,
    };
    setRunProgress(this.page, { ...this.position, state: 'person_step', personStep });
    if (found) await beginPersonStep(this.page, found, personStep);
    return { type: 'needs_person' };
  }
}
