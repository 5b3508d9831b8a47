import { withoutBanner } from '../banner/shared-host';
import { fits } from '../dom';
import { flatAncestors, shadowRootOf } from '../reading/flat-tree';
import { catchDownloads } from './downloads';
import { keepOutForeignFrames } from './extension-frames';
import { type FormNews, watchForms } from './forms';
import { notePictureRecords, watchPicture } from './visual-change';

/** A watch whose worker has died must not go on hindering the person. */
const LONGEST_WATCH_MS = 10_000;

export interface Watch {
  readonly life: AbortController;
  /** The event by which the wrapper of `setTimeout`, in the page's own world, is asked. */
  readonly channel: string;
  /** The document, and the shadow roots around the elements that are acted on. */
  readonly roots: Set<Document | ShadowRoot>;
  readonly forms: FormNews;
  readonly earlierAnimations: Set<Animation>;
  expiry?: number;
  changes: number;
  /** The dialogs that the page has added, which it may show only a moment later. */
  readonly newDialogs: Element[];
  /** When a script last changed the opacity, or the clipped height, of something with text in it. */
  revealedAt?: number;
  mayBeLeaving?: boolean;
  bannerHidden?: boolean;
}

let watch: Watch | undefined;

/** Starts to observe what an action does to this document, and to keep its side effects from the person. */
export function beginWatch(channel: string): void {
  if (watch?.channel === channel) return;
  endWatch();
  const life = new AbortController();
  const current: Watch = {
    life,
    channel,
    roots: new Set(),
    forms: {},
    earlierAnimations: new Set(),
    newDialogs: [],
    changes: 0,
  };
  watch = current;
  const { signal } = life;
  observe(current, document);
  watchPicture(signal);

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
  keepOutForeignFrames(signal);
  catchDownloads(signal);
  whileWatching();
}

/** Extends the watch to the shadow roots around an element that is about to get an input. Finding all would take long. */
export function watchAround(element: Element): void {
  if (!watch) return;
  for (const root of [shadowRootOf(element), ...flatAncestors(element).map((each) => each.getRootNode())]) {
    if (root instanceof ShadowRoot && !watch.roots.has(root)) observe(watch, root);
  }
}

function observe(current: Watch, root: Document | ShadowRoot): void {
  const { signal } = current.life;
  current.roots.add(root);
  for (const animation of root.getAnimations()) current.earlierAnimations.add(animation);
  const observer = new MutationObserver((records) => {
    // Script-driven animations write styles on every frame, and say nothing new by it.
    if (records.some((record) => record.attributeName !== 'style')) current.changes++;
    if (records.some(isStepOfReveal)) current.revealedAt = performance.now();
    for (const { addedNodes } of records) current.newDialogs.push(...[...addedNodes].filter(isDialog));
    notePictureRecords(records);
  });
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true });
  signal.addEventListener('abort', () => observer.disconnect());
  const scope = root === document ? window : root;
  watchForms(scope, current.forms, signal);
  // A script's `submit()` fires no other event at once.
  scope.addEventListener('formdata', () => Object.assign(current, { mayBeLeaving: true }), { capture: true, signal });
}

function isDialog(node: Node): node is Element {
  return node instanceof Element && fits(node, 'dialog, [role$=dialog]');
}

function isStepOfReveal({ attributeName, target }: MutationRecord): boolean {
  if (attributeName !== 'style' || !(target instanceof HTMLElement)) return false;
  const { opacity, overflow, height } = target.style;
  const isPartlyShown = (Number(opacity) > 0 && Number(opacity) < 1) || (overflow === 'hidden' && height !== '');
  return isPartlyShown && target.textContent.trim() !== '';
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

export const presentWatch = () => watch;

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

export function askTimers({ channel }: Watch, question: 'caused' | 'any' | 'timers or frames' | 'stop'): boolean {
  return !dispatchEvent(new CustomEvent(channel, { detail: question, cancelable: true }));
}
