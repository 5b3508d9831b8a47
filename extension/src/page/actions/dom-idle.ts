// Waits until a document has finished reacting to an action.
import type { IdleReport } from '../../protocol/page-calls/actions';
import { matchesSelector } from '../dom';
import { flatContains, focusedElement } from '../reading/flat-tree';
import { takeToggleNotice } from '../ref-checks/unchanged-meaning';
import { actionSignal, askTimers, currentWatch, domChangeCount, type Watch } from './action-watch';
import { awaitsContent } from './blank-document';
import { takeDownloads } from './downloads';
import { newSpinnerMs } from './spinners';
import { motionMsLeft, nextFrame } from './timing';

/** How long to wait for a page that keeps changing, and for one that is animating. */
const CHANGES_TIMEOUT_MS = 100;
const ANIMATION_TIMEOUT_MS = 700;
/** An animation may begin late, as a dialog's does after its backdrop's. */
const ALL_ANIMATIONS_TIMEOUT_MS = 1200;
/** After an animation longer than this, a page often uses a timer to remove the element that it animated away. */
const SLOW_ANIMATION_MS = 300;
const AFTER_ANIMATION_DELAY_MS = 150;
/** The longest pause between two steps of a fade or a slide that a script drives. */
const REVEAL_STEP_MS = 60;
/** The timer wrapper has its own limit, but it runs in the main world, where the page could fake its answers. */
const TIMERS_TIMEOUT_MS = 1000;

/**
 * Resolves when the action's timers have run, its animations have ended and a frame has passed with no change.
 *
 * @param afterResponse wait for all short timers, since those set by a response handler cannot be traced to the action
 */
export async function waitUntilIdle(afterResponse: boolean): Promise<IdleReport> {
  actionSignal();
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
  }
  const watch = currentWatch();
  await (watch ? waitForDomAndTimers(watch, afterResponse) : nextFrame());
  return {
    refusal: watch?.forms.refusal,
    downloads: await takeDownloads(),
    awaitsContent: !watch && awaitsContent(),
    spinnerMs: watch && newSpinnerMs(watch),
    notice: takeToggleNotice(),
  };
}

/** Runs `action`, then waits a frame for the page to react. Skips the frame if the page is still idle a task later. */
export async function runAndAwaitReaction(element: Element | null, action: () => unknown): Promise<void> {
  const changes = domChangeCount();
  action();
  if (await mayBeReacting(element, changes)) await nextFrame();
}

/** False if, a task from now, the page has made no change since that count and has nothing scheduled. */
export async function mayBeReacting(element: Element | null, changes: number): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve));
  const watch = currentWatch();
  const isIdle = watch?.changes === changes && !watch.mayBeLeaving && !askTimers(watch, 'timers or frames');
  return !isIdle || !canObserveAllReactions(element);
}

function canObserveAllReactions(element: Element | null): boolean {
  // A frame, a sandboxed document or a blank document does not get an event for every navigation that it starts.
  if (window !== top || origin === 'null' || location.protocol === 'about:') return false;
  // A component may react in any shadow root, and a script in any frame of its origin.
  if (element && element.getRootNode() !== document) return false;
  const frames = window.length > 0 ? document.querySelectorAll<HTMLIFrameElement>('iframe, frame') : [];
  return ![...frames].some((frame) => frame.contentDocument);
}

/** Whether a document that has just loaded looks as if it were waiting for its content. */
export function looksUnfinished(): boolean {
  const text = document.body?.innerText ?? '';
  const busy = document.querySelectorAll(
    '[aria-busy=true], [role=progressbar], [class*=spinner i], [class*=skeleton i]',
  );
  return text.trim() === '' || /loading|please wait/i.test(text) || [...busy].some((each) => each.checkVisibility());
}

async function waitForDomAndTimers(current: Watch, afterResponse: boolean): Promise<void> {
  const start = performance.now();
  let awaitedUntil = 0;
  for (let changingSince = start; ; ) {
    const { changes } = current;
    const hadTimers = askTimers(current, afterResponse ? 'any' : 'caused');
    await nextFrame();
    const now = performance.now();
    const hasTimers = hadTimers || askTimers(current, afterResponse ? 'any' : 'caused');
    const isRevealing = now < (current.revealedAt ?? -Infinity) + REVEAL_STEP_MS && now < start + ANIMATION_TIMEOUT_MS;
    const animates =
      isRevealing || isAnimating(current, Math.min(ANIMATION_TIMEOUT_MS, start + ALL_ANIMATIONS_TIMEOUT_MS - now));
    const awaitsDialog =
      now < start + ANIMATION_TIMEOUT_MS &&
      current.newDialogs.some((each) => each.isConnected && !each.checkVisibility());
    if (animates && now > start + SLOW_ANIMATION_MS) awaitedUntil = now + AFTER_ANIMATION_DELAY_MS;
    if ((hasTimers && now < start + TIMERS_TIMEOUT_MS) || animates || awaitsDialog || now < awaitedUntil)
      changingSince = now;
    else if (changes === current.changes || now > changingSince + CHANGES_TIMEOUT_MS) return;
  }
}

/** Ignores hover and focus effects on the focused element itself, since they change nothing in the reply. */
function isAnimating({ earlierAnimations, roots }: Watch, withinMs: number): boolean {
  const focused = focusedElement();
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .some((animation) => {
      const left = earlierAnimations.has(animation) ? 0 : motionMsLeft(animation);
      const target = (animation.effect as KeyframeEffect | null)?.target;
      if (left <= 0 || left > withinMs || !target?.textContent) return false;
      return (
        !(focused && focused !== document.body && flatContains(focused, target)) && !matchesSelector(target, 'label')
      );
    });
}
