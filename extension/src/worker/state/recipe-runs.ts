import type { Control, StepTaken } from '../../protocol/wire';
import { type Page, pageById } from './pages';
import { Stored } from './stored';
import type { Leave } from './unattended-grants';

/** An irreversible step that waits for the person. */
export interface Turn {
  /** By which the page tells of the press. */
  readonly key: string;
  readonly leave: Leave;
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
export type Mark = {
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
  | { readonly state: 'turn'; readonly turn: Turn }
);

const marks = new Stored<Record<string, Mark>>('session', 'marks', {});

export function markOf(page: Page): Mark | undefined {
  return marks.value[page.id];
}

export function setMark(page: Page, mark: Mark): void {
  const living = Object.entries(marks.value).filter(([pageId]) => pageById(pageId));
  marks.set({ ...Object.fromEntries(living), [page.id]: mark });
}

/** The step that the person is asked to take on a page, until its handoff ends. */
export function openTurnOf(page: Page): Turn | undefined {
  const mark = markOf(page);
  return mark?.state === 'turn' && !mark.turn.over && !mark.turn.withdrawn ? mark.turn : undefined;
}

export function updateTurn(turn: Turn, changes: Partial<Turn>): void {
  marks.update(() => Object.assign(turn, changes));
}
