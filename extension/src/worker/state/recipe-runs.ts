import type { Control, StepTaken } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { pageById } from './pages';
import { Stored } from './stored';
import type { UnattendedGrant } from './unattended-grants';

/** An irreversible step that waits for the person. */
export interface PersonStep {
  /** By which the page tells of the press. */
  readonly key: string;
  readonly leave: UnattendedGrant;
  /** What the person is to do, in the extension's own words. */
  readonly instruction: string;
  readonly type: 'click' | 'fill' | 'press_key';
  readonly control?: Control;
  ticked?: boolean;
  pressed?: boolean;
  /** The person has had the page and pressed Done. */
  over?: boolean;
  /** Its handoff ended without Done. */
  withdrawn?: boolean;
}

/** The latest step that a run has come to on a page, and the page's URL as it began. */
export type RunProgress = {
  readonly runId: string;
  readonly inputs: string;
  readonly index: number;
  readonly url: string;
  /** The step looks for words that are masked. */
  readonly masked: boolean;
} & (
  | { readonly state: 'ready' }
  /** An irreversible step that is all the person's. With their Done it may have been taken, as if it was sent. */
  | { readonly state: 'handed_over' }
  | { readonly state: 'sent' }
  | { readonly state: 'done'; readonly taken: StepTaken }
  | { readonly state: 'turn'; readonly turn: PersonStep }
);

const marks = new Stored<Record<string, RunProgress>>('session', 'marks', {});

export function runProgressOf(page: Page): RunProgress | undefined {
  return marks.value[page.id];
}

export function setRunProgress(page: Page, mark: RunProgress): void {
  const living = Object.entries(marks.value).filter(([pageId]) => pageById(pageId));
  marks.set({ ...Object.fromEntries(living), [page.id]: mark });
}

/** The step that the person is asked to take on a page, until its handoff ends. */
export function openPersonStepOf(page: Page): PersonStep | undefined {
  const mark = runProgressOf(page);
  return mark?.state === 'turn' && !mark.turn.over && !mark.turn.withdrawn ? mark.turn : undefined;
}

export function updatePersonStep(turn: PersonStep, changes: Partial<PersonStep>): void {
  marks.update(() => Object.assign(turn, changes));
}
