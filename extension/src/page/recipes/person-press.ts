import type { PageMessage } from '../../protocol/page-calls/recipes';
import { isSubmitButton } from '../actions/control-state';
import { matchesSelector } from '../dom';
import { elementOf, refStatus } from '../refs';
import { visibleMessages } from './messages';

// Highlights the element of a recipe step that the person must perform, and detects when they have used it.

declare global {
  /** The highlight around the element, which the worker removes when the handoff ends. */
  var batonOutline: Animation | undefined;
}

/** Half of it lies inside the element, where neither a clipping parent nor a neighbour can hide it. */
const HIGHLIGHT = [{ outline: '5px solid #f59e0b', outlineOffset: '-2px' }];

const MESSAGE_POLL_MS = 250;
const MESSAGE_WATCH_MS = 20_000;

/** The messages since the person's press. A toast is gone by the time that they press Done. */
const passingMessages = new Map<string, PageMessage>();

let watching: { ref: string; pressed: boolean; stop: AbortController } | undefined;

/**
 * Highlights the element, and notifies the worker when the person uses it. Returns the element's side of the window.
 */
export function awaitPress(ref: string, key: string, isFill: boolean): 'left' | 'right' {
  stopAwaitingPress();
  const element = elementOf(ref);
  const watch = { ref, pressed: false, stop: new AbortController() };
  watching = watch;
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  // A row's actions may be kept off the screen until the row has the pointer or the focus.
  if (element.getBoundingClientRect().right <= 0 && element instanceof HTMLElement)
    element.focus({ preventScroll: true });
  // An animation leaves the page's own markup and styles as they are.
  const outline = element.animate(HIGHLIGHT, { fill: 'forwards' });
  globalThis.batonOutline = outline;
  const { signal } = watch.stop;
  signal.addEventListener('abort', () => outline.cancel());

  const pressed = (event: Event) => {
    if (!event.isTrusted) return;
    if (!watch.pressed) {
      const poll = setInterval(keepMessages, MESSAGE_POLL_MS);
      AbortSignal.any([signal, AbortSignal.timeout(MESSAGE_WATCH_MS)]).addEventListener('abort', () =>
        clearInterval(poll),
      );
    }
    watch.pressed = true;
    outline.cancel();
    chrome.runtime.sendMessage({ type: 'pressed', key }).catch(() => {});
  };
  const on = (target: EventTarget, type: string, accepts: (event: Event) => boolean = () => true) =>
    target.addEventListener(type, (event) => accepts(event) && pressed(event), { capture: true, signal });

  // The browser may refuse to send a form whose button was clicked, and another button may do something else.
  if (isSubmitButton(element) && element.form) {
    on(element.form, 'submit', (event) => (event as SubmitEvent).submitter === element);
    on(element, 'click', () => element.form !== null && matchesSelector(element.form, ':valid'));
  } else if (matchesSelector(element, 'input:not([type=button]), textarea, select, [contenteditable]')) {
    on(element, 'change', () => isFill || matchesSelector(element, '[type=checkbox], [type=radio], select'));
    on(element, 'keydown', (event) => (event as KeyboardEvent).key === 'Enter');
    const { form } = element as HTMLInputElement;
    if (form) on(form, 'submit');
  } else {
    on(element, 'click');
  }
  const { left, right } = element.getBoundingClientRect();
  return left + right < innerWidth ? 'left' : 'right';
}

function keepMessages(): void {
  for (const message of visibleMessages()) passingMessages.set(message.id + message.text, message);
}

/** The messages that the page shows, and those that it has shown since the person's press. */
export function pageMessages(): PageMessage[] {
  keepMessages();
  const all = [...passingMessages.values()];
  passingMessages.clear();
  return all;
}

/** Ends the watch. True if the element is still there, and was certainly not used. */
export function stopAwaitingPress(): boolean {
  const watch = watching;
  watching = undefined;
  watch?.stop.abort();
  return watch !== undefined && !watch.pressed && refStatus(watch.ref) === 'present';
}
