// Waiting for a document to finish answering an action.
import type { Quiet } from '../../protocol/page-calls/actions';
import { fits } from '../dom';
import { flatContains, focusedElement } from '../reading/flat-tree';
import { takeToggleNotice } from '../ref-checks/as-shown';
import { askTimers, changesSeen, presentWatch, type Watch, whileWatching } from './action-watch';
import { awaitsContent } from './blank-document';
import { takeOffers } from './downloads';
import { newSpinnerMs } from './spinners';
import { nextFrame, shapingMsLeft } from './timing';

/** How long a page that keeps changing or animating is given to stop. */
const CHANGING_MS = 100;
const ANIMATION_MS = 700;
/** An animation may begin late, as a dialog's does after its backdrop's. */
const LAST_ANIMATION_MS = 1200;
/** After a longer animation than this, a page often removes from a timer what it has slid away. */
const SLOW_ANIMATION_MS = 300;
const AFTER_ANIMATION_MS = 150;
/** The longest pause between two steps of a fade or a slide that a script drives. */
const REVEAL_STEP_MS = 60;
/** The page's side enforces its own limit on timers, but a page could answer in its place. */
const TIMERS_MS = 1000;

/**
 * Resolves when the action's timers have run, its animations have ended and a frame has passed with no change.
 *
 * @param afterResponse timers that a response's handler set have no event to show that they are the action's
 */
export async function quiet(afterResponse: boolean): Promise<Quiet> {
  whileWatching();
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
  }
  const watch = presentWatch();
  await (watch ? calm(watch, afterResponse) : nextFrame());
  return {
    refusal: watch?.forms.refusal,
    offers: await takeOffers(),
    awaitsContent: !watch && awaitsContent(),
    spinnerMs: watch && newSpinnerMs(watch),
    notice: takeToggleNotice(),
  };
}

/** Does something to an element, and gives the page a frame to answer in, unless a task later there is no sign that it will. */
export async function awaitAnswer(element: Element | null, prompt: () => unknown): Promise<void> {
  const changes = changesSeen();
  prompt();
  await new Promise((resolve) => setTimeout(resolve));
  const watch = presentWatch();
  const isIdle = watch?.changes === changes && !watch.mayBeLeaving && !askTimers(watch, 'timers or frames');
  if (!isIdle || !seesAllAnswersOf(element)) await nextFrame();
}

function seesAllAnswersOf(element: Element | null): boolean {
  // A frame, a sandboxed document or a blank one is not told of every navigation that it begins.
  if (window !== top || origin === 'null' || location.protocol === 'about:') return false;
  // A component may answer in any shadow root, and a script in any frame of its origin.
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

async function calm(current: Watch, afterResponse: boolean): Promise<void> {
  const start = performance.now();
  let awaitedUntil = 0;
  for (let changingSince = start; ; ) {
    const { changes } = current;
    const hadTimers = askTimers(current, afterResponse ? 'any' : 'caused');
    await nextFrame();
    const now = performance.now();
    const hasTimers = hadTimers || askTimers(current, afterResponse ? 'any' : 'caused');
    const reveals = now < (current.revealedAt ?? -Infinity) + REVEAL_STEP_MS && now < start + ANIMATION_MS;
    const animates = reveals || isAnimating(current, Math.min(ANIMATION_MS, start + LAST_ANIMATION_MS - now));
    const awaitsDialog =
      now < start + ANIMATION_MS && current.newDialogs.some((each) => each.isConnected && !each.checkVisibility());
    if (animates && now > start + SLOW_ANIMATION_MS) awaitedUntil = now + AFTER_ANIMATION_MS;
    if ((hasTimers && now < start + TIMERS_MS) || animates || awaitsDialog || now < awaitedUntil) changingSince = now;
    else if (changes === current.changes || now > changingSince + CHANGING_MS) return;
  }
}

/** Effects of hover and focus on the element itself change nothing that a reply tells. */
function isAnimating({ earlierAnimations, roots }: Watch, withinMs: number): boolean {
  const focused = focusedElement();
  return [...roots]
    .flatMap((root) => root.getAnimations())
    .some((animation) => {
      const left = earlierAnimations.has(animation) ? 0 : shapingMsLeft(animation);
      const target = (animation.effect as KeyframeEffect | null)?.target;
      if (left <= 0 || left > withinMs || !target?.textContent) return false;
      return !(focused && focused !== document.body && flatContains(focused, target)) && !fits(target, 'label');
    });
}
