import { withoutBanner } from '../banner/shared-host';
import { matchesSelector } from '../dom';
import { flatAncestors, shadowRootOf } from '../reading/flat-tree';
import { type BusyMark, busyMarkOf } from './busy-marks';
import { catchDownloads } from './downloads';
import { blockExtensionFrames } from './extension-frames';
import { type FormValidation, watchForms } from './forms';
import { recordVisualMutations, watchVisualChanges } from './visual-change';

// Observes a document while an agent's action runs: DOM changes, new dialogs, forms, navigations and downloads.

/** A watch ends after this long without a call, so that it stops blocking the person's input if the worker dies. */
const WATCH_TIMEOUT_MS = 10_000;

export interface Watch {
  readonly controller: AbortController;
  /** The name of the event that queries the `setTimeout` wrapper in the main world (`main-world/timers.ts`). */
  readonly channel: string;
  /** The document, and the shadow roots around the elements that are acted on. */
  readonly roots: Set<Document | ShadowRoot>;
  readonly forms: FormValidation;
  readonly earlierAnimations: Set<Animation>;
  expiryTimer?: number;
  changes: number;
  /** Dialogs that the page has added. The page may show them a moment later. */
  readonly newDialogs: Element[];
  readonly busyMarks: BusyMark[];
  /** When a script last changed the opacity, or the clipped height, of an element that contains text. */
  revealedAt?: number;
  mayBeLeaving?: boolean;
  bannerHidden?: boolean;
}

let watch: Watch | undefined;

/** Starts observing what an action does to this document, and suppresses side effects that would disturb the person. */
export function beginWatch(channel: string): void {
  if (watch?.channel === channel) return;
  endWatch();
  const controller = new AbortController();
  const current: Watch = {
    controller,
    channel,
    roots: new Set(),
    forms: {},
    earlierAnimations: new Set(),
    newDialogs: [],
    busyMarks: [],
    changes: 0,
  };
  watch = current;
  const { signal } = controller;
  observe(current, document);
  watchVisualChanges(signal);

  const block = (event: Event) => {
    if (!event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  // On Linux a middle click pastes whatever the person last selected.
  addEventListener('paste', block, { capture: true, signal });
  // The browser's own menu would open on the person's screen.
  addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  navigation.addEventListener('navigate', () => Object.assign(current, { mayBeLeaving: true }), { signal });
  blockExtensionFrames(signal);
  catchDownloads(signal);
  actionSignal();
}

/**
 * Extends the watch to the shadow roots around an element that is about to get input. Finding all roots is too slow.
 */
export function watchAround(element: Element): void {
  if (!watch) return;
  for (const root of [shadowRootOf(element), ...flatAncestors(element).map((each) => each.getRootNode())]) {
    if (root instanceof ShadowRoot && !watch.roots.has(root)) observe(watch, root);
  }
}

function observe(current: Watch, root: Document | ShadowRoot): void {
  const { signal } = current.controller;
  current.roots.add(root);
  for (const animation of root.getAnimations()) current.earlierAnimations.add(animation);
  const observer = new MutationObserver((records) => {
    // Style changes are not counted, since script-driven animations write styles on every frame.
    if (records.some((record) => record.attributeName !== 'style')) current.changes++;
    if (records.some(isRevealAnimationStep)) current.revealedAt = performance.now();
    for (const { addedNodes } of records) current.newDialogs.push(...[...addedNodes].filter(isDialog));
    current.busyMarks.push(...records.flatMap(busyMarkOf));
    recordVisualMutations(records);
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  signal.addEventListener('abort', () => observer.disconnect());
  const scope = root === document ? window : root;
  watchForms(scope, current.forms, signal);
  // A script's `submit()` fires no other event at once.
  scope.addEventListener('formdata', () => Object.assign(current, { mayBeLeaving: true }), { capture: true, signal });
}

function isDialog(node: Node): node is Element {
  return node instanceof Element && matchesSelector(node, 'dialog, [role$=dialog]');
}

function isRevealAnimationStep({ attributeName, target }: MutationRecord): boolean {
  if (attributeName !== 'style' || !(target instanceof HTMLElement)) return false;
  const { opacity, overflow, height } = target.style;
  const isPartlyShown = (Number(opacity) > 0 && Number(opacity) < 1) || (overflow === 'hidden' && height !== '');
  return isPartlyShown && target.textContent.trim() !== '';
}

export function endWatch(channel = watch?.channel): void {
  if (!watch || watch.channel !== channel) return;
  askTimers(watch, 'stop');
  clearTimeout(watch.expiryTimer);
  watch.controller.abort();
  watch = undefined;
}

/** Returns a signal that aborts when the current action ends. Each call also restarts the watch's timeout. */
export function actionSignal(): AbortSignal {
  if (!watch) return AbortSignal.timeout(WATCH_TIMEOUT_MS);
  const { channel } = watch;
  clearTimeout(watch.expiryTimer);
  watch.expiryTimer = setTimeout(() => endWatch(channel), WATCH_TIMEOUT_MS);
  return watch.controller.signal;
}

/** Whether the browser is sending a form that was submitted during the action. */
export function isSendingForm(): boolean {
  return watch?.forms.lastSubmit?.defaultPrevented === false && watch.mayBeLeaving === true;
}

export const currentWatch = () => watch;

export function domChangeCount(): number {
  return watch?.changes ?? 0;
}

/** Hides the banner for the rest of the action. */
export function hideBanner(): void {
  if (watch?.bannerHidden) return;
  if (watch) watch.bannerHidden = true;
  const signal = actionSignal();
  void withoutBanner(() => new Promise((resolve) => signal.addEventListener('abort', resolve)));
}

export function askTimers({ channel }: Watch, question: 'caused' | 'any' | 'timers or frames' | 'stop'): boolean {
  return !dispatchEvent(new CustomEvent(channel, { detail: question, cancelable: true }));
}
