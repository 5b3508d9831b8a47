import { clip } from '../../common/outline-line';
import { CommandError } from '../../protocol/failure';
import type { Input, PageCommand, PageView, RunStep, StepTaken, TakeStep } from '../../protocol/wire';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';
import { randomId } from '../state/ids';
import { type PersonStep, type RunProgress, runProgressOf, setRunProgress } from '../state/recipe-runs';
import { saved } from '../state/stored';
import { digestOf, hasUnattendedGrant, type UnattendedGrant } from '../state/unattended-grants';
import { currentUrl } from '../windows/page-summary';
import { awaitControl, findControl, type Located } from './find-control';
import { looksForMasked } from './masking';
import { awaitNetworkIdle } from './network-idle';
import { beginPersonStep, endPersonStep } from './person-steps';
import { review } from './review';
import { fillText, fillUrl, wantedBy } from './template';

type Order = PageCommand extends infer C ? (C extends PageCommand ? Omit<C, 'pageId'> : never) : never;

/** A call's means to use its page. Both pass the same guards as any tool. */
export interface StepContext {
  look<R>(work: (access: PageAccess) => Promise<R>): Promise<R>;
  use(order: Order): Promise<PageView>;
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
  const leave = { agentId: page.agentId, identityId: page.identityId, digest, title };
  const mark = latest?.index === index ? latest : undefined;
  const url = mark?.url ?? (await currentUrl(page));
  const masked = await looksForMasked(step, url);
  return new Attempt(page, context, step, command.inputs, leave, { runId, inputs, index, url, masked }).resume(mark);
}

function pressesEnter({ action, value }: RunStep): boolean {
  return action === 'press_key' && value.endsWith('Enter');
}

class Attempt {
  constructor(
    private readonly page: Page,
    private readonly context: StepContext,
    private readonly step: RunStep,
    private readonly inputs: Input[],
    private readonly leave: UnattendedGrant,
    private readonly place: Pick<RunProgress, 'runId' | 'inputs' | 'index' | 'url' | 'masked'>,
  ) {}

  async resume(mark: RunProgress | undefined): Promise<StepTaken> {
    if (mark?.state === 'done') return mark.taken;
    if (mark?.state === 'sent') return this.doubt();
    if (mark?.state !== 'turn') return this.take();
    if (!mark.turn.over && !mark.turn.pressed) return mark.turn.withdrawn ? this.take() : { type: 'needs_person' };

    const untouched = await this.context.look(endPersonStep);
    if (mark.turn.pressed) return this.finish(DONE);
    setRunProgress(this.page, { ...this.place, state: untouched ? 'ready' : 'sent' });
    if (!untouched) return this.doubt();
    return hasUnattendedGrant(this.leave) ? this.take() : { type: 'untouched' };
  }

  private async doubt(): Promise<StepTaken> {
    await this.context.look(awaitNetworkIdle);
    return { type: (await currentUrl(this.page)) === this.place.url ? 'unproven' : 'left' };
  }

  private async take(): Promise<StepTaken> {
    const { step, context, inputs } = this;
    const value = fillText(step.value, inputs);
    setRunProgress(this.page, { ...this.place, state: 'ready' });
    if (step.action === 'handoff') return this.handOff();
    if (step.action === 'wait_for' && step.locators.length === 0) {
      await context.use({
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
      const { markdown } = await context.use({ type: 'read', ref: found?.ref });
      return { ...DONE, mended: found?.mended, markdown };
    }
    if (step.irreversible && !hasUnattendedGrant(this.leave)) return this.leaveToPerson(found, value);
    const presses = step.action === 'click' || pressesEnter(step);
    if (presses && found?.commits && !step.irreversible && !step.safe) return { type: 'unmarked' };
    return this.send(this.orderFor(found, value), { ...DONE, mended: found?.mended });
  }

  private async find(): Promise<Located> {
    const { step } = this;
    const wanted = wantedBy(step, this.inputs);
    const found = await this.context.look((access) => awaitControl(access, wanted, pressesEnter(step)));
    if (found && !(found.hiddenLink && step.action !== 'click')) return found;
    throw new CommandError(
      'element_not_found',
      step.irreversible
        ? 'Its element is not there as it was recorded, and an irreversible step is never mended.'
        : 'No locator finds its element, and nothing on the page is clearly the same one.',
    );
  }

  private orderFor(found: Located | undefined, value: string): Order {
    const { action, url } = this.step;
    if (action === 'navigate') return { type: 'navigate', url: fillUrl(url, this.inputs) };
    if (action === 'press_key') return { type: 'press_key', key: this.step.value, ref: found?.ref };
    if (found && action === 'fill')
      return { type: 'fill', fields: [{ ref: found.ref, values: [value] }], submit: false };
    if (found && action === 'hover') return { type: 'hover', ref: found.ref };
    if (!found || action !== 'click') throw new CommandError('invalid_argument', 'A recipe cannot take such a step.');
    return found.hiddenLink ? { type: 'navigate', url: found.hiddenLink } : { ...CLICK, modifiers: [], ref: found.ref };
  }

  /** The mark is stored first, so that a worker that dies meanwhile does not send the input again. */
  private async send(order: Order, taken: StepTaken): Promise<StepTaken> {
    setRunProgress(this.page, { ...this.place, state: 'sent' });
    await saved();
    try {
      const { dialog } = await this.context.use(order);
      // The person's leave for an irreversible step covers its "Are you sure?".
      const accepts = dialog?.type === 'alert' || (dialog?.type === 'confirm' && this.step.irreversible);
      if (accepts) await this.context.use({ type: 'handle_dialog', accept: true });
      return this.finish(taken);
    } catch (error) {
      if (!this.context.hasSentInput()) setRunProgress(this.page, { ...this.place, state: 'ready' });
      throw error;
    }
  }

  private finish(taken: StepTaken): StepTaken {
    setRunProgress(this.page, { ...this.place, state: 'done', taken });
    return taken;
  }

  /** A person who is signed in sees neither a wall nor the link that led to one. */
  private async handOff(): Promise<StepTaken> {
    const { step, context } = this;
    const needsPerson = { type: 'needs_person' } as const;
    if (step.irreversible) setRunProgress(this.page, { ...this.place, state: 'handed_over' });
    if (!step.signIn) return needsPerson;
    const { landing } = await context.look(review);
    if (landing.needsPerson || !landing.readable) return needsPerson;
    if (step.locators.length === 0) return DONE;
    const wanted = { ...wantedBy(step, this.inputs), irreversible: true };
    const link = await context.look((access) => findControl(access, wanted, false));
    return link && !link.hiddenLink ? this.send({ ...CLICK, modifiers: [], ref: link.ref }, needsPerson) : DONE;
  }

  private async leaveToPerson(found: Located | undefined, value: string): Promise<StepTaken> {
    const { action, url } = this.step;
    const subject = found?.description ?? 'the page';
    const turn: PersonStep = {
      key: randomId('t', 16),
      leave: this.leave,
      type: action === 'fill' || action === 'press_key' ? action : 'click',
      control: await found?.document.call('describeControl', 'press', found.ref),
      instruction:
        {
          fill: `Set ${subject} to “${clip(value, 200)}”`,
          press_key: `Press ${value} in ${subject}`,
          navigate: `Open ${fillUrl(url, this.inputs)}`,
        }[action as string] ?? `Press ${subject}`,
    };
    setRunProgress(this.page, { ...this.place, state: 'turn', turn });
    if (found) await beginPersonStep(this.page, found, turn);
    return { type: 'needs_person' };
  }
}
