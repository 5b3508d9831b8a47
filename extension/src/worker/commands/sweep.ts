import { abandon } from '../handoff/endings';
import { expiring } from '../policy/ledger';
import { isNeededByHandoff, type Page } from '../policy/pages';
import { syncClock } from '../relay/connection';
import { ledger } from '../state/handoffs';
import { isHeld, pageState } from '../state/holds';
import { allPages } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { workspace } from '../state/workspace';
import { retirePage } from '../windows/end-page';
import { remindOf } from './notifications';
import { runningCalls } from './running';

/** Beyond this the worker may be gone, and the alarm that revives it sweeps anyway. */
const LONGEST_TIMER_MS = 60_000;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Sets a timer for the next reminder, handoff to expire or page to go idle. */
export function scheduleSweep(): void {
  clearTimeout(timer);
  const soonest = Math.min(...dueTasks().map(({ dueInMs }) => dueInMs));
  if (soonest < LONGEST_TIMER_MS) timer = setTimeout(sweep, soonest);
}

export async function sweep(): Promise<void> {
  // A wall clock that has jumped must not end anything early.
  if (dueTasks().some(isDue)) await syncClock();
  await Promise.all(
    dueTasks()
      .filter(isDue)
      .map(({ run }) => run()),
  );
  scheduleSweep();
}

interface DueTask {
  dueInMs: number;
  run(): Promise<void>;
}

function isDue({ dueInMs }: DueTask): boolean {
  return dueInMs <= 0;
}

function dueTasks(): DueTask[] {
  const idleMs = workspace.value?.idlePageMs ?? Number.POSITIVE_INFINITY;
  return [
    ...expiring(ledger.value).map((handoff) => ({
      dueInMs: handoff.expiresAt - relayNow(),
      run: () => abandon(handoff, 'expire'),
    })),
    ...expiring(ledger.value)
      .filter(({ state }) => state === 'waiting')
      .map((handoff) => ({
        dueInMs: (handoff.remindAt ?? Number.POSITIVE_INFINITY) - relayNow(),
        run: async () => remindOf(handoff),
      })),
    ...allPages()
      .filter(isUnused)
      .map((page) => ({ dueInMs: page.usedAt + idleMs - relayNow(), run: () => retirePage(page) })),
  ];
}

function isUnused(page: Page): boolean {
  const isNeeded = isNeededByHandoff(pageState(), page);
  return !isHeld(page) && !isNeeded && !runningCalls().some(({ claim }) => claim.pageId === page.id);
}
