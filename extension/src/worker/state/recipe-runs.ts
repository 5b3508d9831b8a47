import { clip } from '../../common/outline-line';
import { fillText } from '../../common/recipes/template';
import type { StepView } from '../../protocol/screens';
import type { Control, Input, StepTaken } from '../../protocol/wire';
import type { Handoff } from '../policy/ledger';
import type { Page } from '../policy/pages';
import { pageById } from './pages';
import { Stored } from './stored';
import type { UnattendedGrant } from './unattended-grants';

/** An irreversible step that waits for the person. */
export interface PersonStep {
  /** Identifies the step in the page's `pressed` message. */
  readonly key: string;
  readonly grant: UnattendedGrant;
  /** What the person is to do, in the extension's own words. */
  readonly instruction: string;
  /** No click or key shows that the person has taken an `other` step, such as a drag. */
  readonly type: 'click' | 'fill' | 'press_key' | 'other';
  readonly control?: Control;
  /** The person cannot take the step as recorded, such as an upload. Their Done allows the extension to. */
  readonly onlyConsents?: boolean;
  ticked?: boolean;
  pressed?: boolean;
  /** The person has had the page and pressed Done. */
  handedBack?: boolean;
  /** Its handoff ended without Done. */
  withdrawn?: boolean;
}

/** The latest step that a run has reached on a page, and the page's URL when the step began. */
export type RunProgress = {
  readonly runId: string;
  readonly inputs: string;
  readonly index: number;
  readonly url: string;
  /** The step looks for words that are masked. */
  readonly masked: boolean;
  /** The inputs as the person may see them, with secret ones masked. */
  readonly shown: Input[];
} & (
  | { readonly state: 'ready' }
  /** An irreversible step that is a handoff. After Done it may have been performed, and counts as `sent`. */
  | { readonly state: 'handed_over' }
  | { readonly state: 'sent' }
  | { readonly state: 'done'; readonly taken: StepTaken }
  | { readonly state: 'person_step'; readonly personStep: PersonStep }
);

const MAX_SHOWN_LENGTH = 200;

const progressByPage = new Stored<Record<string, RunProgress>>('session', 'runProgress', {});

export function runProgressOf(page: Page): RunProgress | undefined {
  return progressByPage.value[page.id];
}

export function setRunProgress(page: Page, progress: RunProgress): void {
  const ofOpenPages = Object.entries(progressByPage.value).filter(([pageId]) => pageById(pageId));
  progressByPage.set({ ...Object.fromEntries(ofOpenPages), [page.id]: progress });
}

/**
 * A handoff's reason as the person sees it. That of a run names the parameters, so that no value is stored with it.
 * Their values are filled in here, and those that it does not name are added.
 */
export function shownReasonOf({ reason, pageId }: Pick<Handoff, 'reason' | 'pageId'>): string | undefined {
  const progress = progressByPage.value[pageId ?? ''];
  if (!reason?.includes('(recipe: ') || !progress) return reason;
  const shown = progress.shown.map(({ name, value }) => ({ name, value: clip(value, MAX_SHOWN_LENGTH) }));
  const unnamed = shown.filter(({ name }) => !reason.includes(`{${name}}`));
  return [fillText(reason, shown), ...unnamed.map(({ name, value }) => `${name}: ${value}`)].join('; ');
}

/** The step that the person is asked to take on a page, until its handoff ends. */
export function openPersonStepOf(page: Page): PersonStep | undefined {
  const progress = runProgressOf(page);
  return progress?.state === 'person_step' && !progress.personStep.handedBack && !progress.personStep.withdrawn
    ? progress.personStep
    : undefined;
}

export function stepViewOf(page: Page): StepView | undefined {
  const step = openPersonStepOf(page);
  return step && { instruction: step.instruction, ticked: step.ticked === true, taken: step.pressed === true };
}

/** The person ticks or clears "Let this recipe run unattended". */
export function tickPersonStep(page: Page, ticked: boolean): void {
  const personStep = openPersonStepOf(page);
  if (personStep) updatePersonStep(personStep, { ticked });
}

export function updatePersonStep(personStep: PersonStep, changes: Partial<PersonStep>): void {
  progressByPage.update(() => Object.assign(personStep, changes));
}
