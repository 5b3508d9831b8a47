import { endUnopened } from '../handoff/endings';
import { expiringHandoffs } from '../policy/ledger';
import { isNeededByHandoff, type Page } from '../policy/pages';
import { syncClock } from '../relay/connection';
import { allSessions, dropSessions } from '../state/device-sessions';
import { ledger } from '../state/handoffs';
import { isHeld, pageState } from '../state/holds';
import { allPages } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { workspace } from '../state/workspace';
import { closeOrReleasePage } from '../windows/end-page';
import { resetNotificationOf } from './notifications';
import { runningCalls } from './running';

/** The worker may be stopped before a longer timer fires. The periodic alarm sweeps in that case. */
const MAX_TIMER_DELAY_MS = 60_000;

let timer: ReturnType<typeof setTimeout> | undefined;

/** Sets a timer for the next reminder, handoff or device session to expire, or page to go idle. */
export function scheduleSweep(): void {
  clearTimeout(timer);
  const soonest = Math.min(...dueTasks().map(({ dueInMs }) => dueInMs));
  if (soonest < MAX_TIMER_DELAY_MS) timer = setTimeout(sweep, soonest);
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
    ...expiringHandoffs(ledger.value).map((handoff) => ({
      dueInMs: handoff.expiresAt - relayNow(),
      run: () => endUnopened(handoff, 'expire'),
    })),
    ...expiringHandoffs(ledger.value)
      .filter(({ state }) => state === 'waiting')
      .map((handoff) => ({
        dueInMs: (handoff.remindAt ?? Number.POSITIVE_INFINITY) - relayNow(),
        run: async () => resetNotificationOf(handoff),
      })),
    ...allSessions().map((session) => ({
      dueInMs: session.expiresAt - relayNow(),
      run: async () => dropSessions((other) => other === session),
    })),
    ...allPages()
      .filter(isUnused)
      .map((page) => ({ dueInMs: page.usedAt + idleMs - relayNow(), run: () => closeOrReleasePage(page) })),
  ];
}

function isUnused(page: Page): boolean {
  const isNeeded = isNeededByHandoff(pageState(), page);
  return !isHeld(page) && !isNeeded && !runningCalls().some(({ scope }) => scope.pageId === page.id);
}
