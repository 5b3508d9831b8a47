import { blockExtensionFrames } from '../actions/extension-frames';
import { isNativePicker } from '../actions/fill/native-inputs';

const LOCKED_EVENTS = [
  'pointerdown',
  'pointerup',
  'mousedown',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
  'wheel',
  'keydown',
  'keypress',
  'keyup',
  'beforeinput',
  'paste',
  'drop',
];

/**
 * Adapts a document to being used from a device, until `signal` aborts. Returns the function that locks it against the
 * computer's own pointer and keyboard.
 */
export function adaptDocument(signal: AbortSignal): (isLocked: boolean) => boolean {
  stopCaretBlinking(signal);
  blockExtensionFrames(signal);
  // A frame loses the focus in the same way when the person goes to another frame, which its page must hear of.
  if (window === top) hideWindowFocusChanges(signal);
  if (window === top) narrowDesktopLayout();
  for (const type of ['mousedown', 'click']) addEventListener(type, keepPickerClosed, { capture: true, signal });

  let isLocked = false;
  const dropIfLocked = (event: Event) => {
    if (!isLocked || !event.isTrusted) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of LOCKED_EVENTS) addEventListener(type, dropIfLocked, { capture: true, passive: false, signal });
  return (next) => {
    isLocked = next;
    return true;
  };
}

/**
 * A page that was not made for phones is laid out 980 pixels wide, at which its text is too small to read. This gives
 * it the width of a narrow window. A page's own tag replaces this one, and Chrome ignores both on the computer.
 */
function narrowDesktopLayout(): void {
  if (document.querySelector('meta[name=viewport i]')) return;
  if (!document.documentElement) {
    addEventListener('DOMContentLoaded', narrowDesktopLayout, { once: true });
    return;
  }
  const tag = Object.assign(document.createElement('meta'), {
    name: 'viewport',
    content: 'width=640, maximum-scale=1',
  });
  // The setting outlasts its tag.
  document.documentElement.appendChild(tag).remove();
}

/** Each blink would be a new picture. */
function stopCaretBlinking(signal: AbortSignal): void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('* { caret-animation: manual !important; }');
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  signal.addEventListener('abort', () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  });
}

/**
 * The window loses the focus whenever Chrome detaches the debugger, and gets it back with the debugger. A password
 * manager would answer by showing its menu again, which makes Chrome detach again.
 */
function hideWindowFocusChanges(signal: AbortSignal): void {
  let keptFocus: EventTarget | null = null;
  const hide = (event: Event) => {
    const isLeaving = event.type === 'blur' || event.type === 'focusout';
    // When the focus moves within the page, the element has already stopped being the active one.
    if (isLeaving) keptFocus = event.target === document.activeElement && !document.hasFocus() ? event.target : null;
    if (event.target === keptFocus) event.stopImmediatePropagation();
    if (event.type === 'focusin') keptFocus = null;
  };
  for (const type of ['blur', 'focusout', 'focus', 'focusin']) addEventListener(type, hide, { capture: true, signal });
}

/** Chrome draws these pickers in a window on the computer, which no picture shows and which takes the keys. */
function keepPickerClosed(event: Event): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  const isPicker = isNativePicker(target) && target.type !== 'range';
  if (event.type === 'click' ? isPicker : target instanceof HTMLSelectElement) event.preventDefault();
}
