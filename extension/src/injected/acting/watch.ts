import { withoutBanner } from '../../handoff/host';
import { describeElement } from '../seeing/describe';
import { flatContains, focusedElement } from '../seeing/flat-tree';
import { catchDownloads, type Offers, takeOffers } from './downloads';
import { keepOutForeignFrames } from './foreign-frames';
import { holdNewTabs } from './new-tabs';
import { nextFrame, shapingMsLeft } from './time';

/** A watch whose worker has died must not go on hindering the person. */
const LONGEST_WATCH_MS = 10_000;
/** How long a page that keeps changing or animating is given to stop. */
const CHANGING_MS = 100;
const ANIMATION_MS = 350;
/** The page's side enforces its own limit on timers, but a page could answer in its place. */
const TIMERS_MS = 1000;

interface Watch {
  readonly life: AbortController;
  /** The event by which the wrapper of `setTimeout`, in the page's own world, is asked. */
  readonly channel: string;
  readonly earlierAnimations: Set<Animation>;
  expiry?: number;
  changes: number;
  mayBeLeaving?: boolean;
  bannerHidden?: boolean;
  refusal?: string;
}

let watch: Watch | undefined;

/** Starts to observe what an action does to this document, and to keep its side effects from the person. */
export function beginWatch(channel: string): void {
  if (watch?.channel === channel) return;
  endWatch();
  const life = new AbortController();
  const current: Watch = { life, channel, earlierAnimations: new Set(document.getAnimations()), changes: 0 };
  watch = current;
  const { signal } = life;
  const observer = new MutationObserver((records) => {
    // Script-driven animations write styles on every frame, and say nothing new by it.
    if (records.some((record) => record.attributeName !== 'style')) current.changes++;
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  signal.addEventListener('abort', () => observer.disconnect());

  const block = (event: Event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // On Linux a middle click pastes whatever the person last selected.
  addEventListener('paste', block, { capture: true, signal });
  // The browser's own menu would open on the person's screen.
  addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  addEventListener('invalid', (event) => noteRefusal(current, event), { capture: true, signal });
  addEventListener('submit', () => Object.assign(current, { refusal: undefined }), { capture: true, signal });
  const noteLeaving = () => Object.assign(current, { mayBeLeaving: true });
  navigation.addEventListener('navigate', noteLeaving, { signal });
  // A script's `submit()` fires no other event at once.
  addEventListener('formdata', noteLeaving, { capture: true, signal });
  keepOutForeignFrames(signal);
  catchDownloads(signal);
  holdNewTabs(`${channel}:release`, signal);
  whileWatching();
}

export function endWatch(channel = watch?.channel): void {
  if (!watch || watch.channel !== channel) return;
  askTimers(watch, 'stop');
  clearTimeout(watch.expiry);
  watch.life.abort();
  watch = undefined;
}

/** Aborts when the present action ends. Asking counts as a sign of the worker's life. */
export function whileWatching(): AbortSignal {
  if (!watch) return AbortSignal.timeout(LONGEST_WATCH_MS);
  const { channel } = watch;
  clearTimeout(watch.expiry);
  watch.expiry = setTimeout(() => endWatch(channel), LONGEST_WATCH_MS);
  return watch.life.signal;
}

export function changesSeen(): number {
  return watch?.changes ?? 0;
}

/** Takes the banner out of the way for the rest of the action. */
export function hideBanner(): void {
  if (watch?.bannerHidden) return;
  if (watch) watch.bannerHidden = true;
  const signal = whileWatching();
  void withoutBanner(() => new Promise((resolve) => signal.addEventListener('abort', resolve)));
}

/**
 * Resolves when the action's timers have run, its animations have ended and a frame has passed with no
 * change. Tells why the browser refused to submit a form, if it did.
 *
 * @param afterResponse timers that a response's handler set have no event to show that they are the action's
 */
export async function quiet(afterResponse: boolean): Promise<{ refusal?: string; offers: Offers }> {
  whileWatching();
  if (document.readyState === 'loading') {
    await new Promise((resolve) => document.addEventListener('readystatechange', resolve, { once: true }));
  }
  await (watch ? calm(watch, afterResponse) : nextFrame());
  return { refusal: watch?.refusal, offers: await takeOffers() };
}

/** Does something, and gives the page a frame to answer in, unless a task later there is no sign that it will. */
export async function awaitAnswer(prompt: () => unknown): Promise<void> {
  const changes = changesSeen();
  prompt();
  await new Promise((resolve) => setTimeout(resolve));
  // A frame, or a sandboxed document, is not told of every navigation that it begins.
  const seesAll = window === top && origin !== 'null';
  const isIdle = watch?.changes === changes && !watch.mayBeLeaving && !askTimers(watch, 'timers or frames');
  if (!seesAll || !isIdle) await nextFrame();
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
  for (let changingSince = start; ; ) {
    const { changes } = current;
    const hadTimers = askTimers(current, afterResponse ? 'any' : 'caused');
    await nextFrame();
    const now = performance.now();
    const hasTimers = hadTimers || askTimers(current, afterResponse ? 'any' : 'caused');
    if ((hasTimers && now < start + TIMERS_MS) || isAnimating(current, start + ANIMATION_MS - now)) changingSince = now;
    else if (changes === current.changes || now > changingSince + CHANGING_MS) return;
  }
}

function askTimers({ channel }: Watch, question: 'caused' | 'any' | 'timers or frames' | 'stop'): boolean {
  return !dispatchEvent(new CustomEvent(channel, { detail: question, cancelable: true }));
}

/** Effects of hover and focus on the element itself change nothing that a reply tells. */
function isAnimating({ earlierAnimations }: Watch, withinMs: number): boolean {
  const focused = focusedElement();
  return document.getAnimations().some((animation) => {
    const left = earlierAnimations.has(animation) ? 0 : shapingMsLeft(animation);
    const target = (animation.effect as KeyframeEffect | null)?.target;
    if (left <= 0 || left > withinMs || !target?.textContent) return false;
    return !(focused && focused !== document.body && flatContains(focused, target)) && !target.matches('label');
  });
}

/** A script's `checkValidity()` fires the same event, but only a refused submission moves the focus to the field. */
function noteRefusal(current: Watch, { target: field }: Event): void {
  if (!(field instanceof HTMLElement) || !('validationMessage' in field)) return;
  setTimeout(() => {
    if (focusedElement() !== field) return;
    // The browser's message can quote what was typed.
    const reason = String(field.validationMessage).replace(/'[^']{2,}'|\(.*\)/g, '…');
    current.refusal ??= `${describeElement(field)} is not valid: ${reason}`;
  });
}
