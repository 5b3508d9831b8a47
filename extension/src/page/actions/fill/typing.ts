import { CommandError } from '../../../protocol/failure';
import type { Typing } from '../../../protocol/page-calls/fill';
import { isBanner } from '../../banner/shared-host';
import { describeElement } from '../../reading/describe';
import { codeEditorOf } from '../../reading/editors';
import { flatContains, focusedElement } from '../../reading/flat-tree';
import { isHiddenBox } from '../../reading/hidden-text';
import { elementOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { whileWatching } from '../action-watch';
import { showsDocument } from '../control-state';
import { awaitAnswer } from '../dom-idle';
import { watchUptake } from './input-consumed';

const LONGEST_MASKED = 34;

let fence: AbortController | undefined;

/** Gives a field the focus with its text selected, and keeps what is typed next from any other field. */
export function focusForTyping(field: Element, text: string): Typing {
  watchUptake(field, text, focusAndFence(field, /^(.|Unidentified|Backspace)$/));
  if (codeEditorOf(field)) return { manner: 'code', isEmpty: false };
  const isEmpty = textIn(field) === '';
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement))
    return { manner: 'editor', isEmpty };
  field.select();
  if (field instanceof HTMLTextAreaElement && isHiddenBox(field)) return { manner: 'forwarding', isEmpty };
  const looksMasked =
    /^[\d\s()+./:,-]+$/.test(text) || field.matches('[data-mask], [data-inputmask], [placeholder*=__]');
  return { manner: looksMasked && text.length <= LONGEST_MASKED ? 'mask' : 'field', isEmpty };
}

export const beginTyping = (ref: string, text: string) => focusForTyping(elementOf(ref), text);

/**
 * Gives a field the focus, and holds back text and `keys` while it is elsewhere. A page that moves on when a field
 * is full would get the rest of the text in the next one.
 */
export function focusAndFence(field: Element, keys: RegExp): AbortSignal {
  const isFocused = () => {
    const focused = focusedElement();
    return Boolean(focused && flatContains(field, focused));
  };
  if (field instanceof HTMLElement || field instanceof SVGElement) field.focus();
  if (!isFocused() && !isTextField(field)) field.querySelector<HTMLElement>('[tabindex]')?.focus();
  if (!isFocused()) {
    const problem = field.checkVisibility({ visibilityProperty: true })
      ? 'does not take the focus: a dialog may be in front of it'
      : 'is not visible. Open what holds it first, or name the editor that stands in for it';
    throw new CommandError('not_actionable', `${describeElement(field)} ${problem}.`);
  }
  endTyping();
  fence = new AbortController();
  const isReplaced = () =>
    !field.isConnected && isTextField(field) && isTextField(focusedElement() ?? document.documentElement);
  const keepIn = (event: Event) => {
    if (!event.isTrusted || isFocused() || isReplaced()) return;
    if (event instanceof KeyboardEvent && !keys.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([fence.signal, whileWatching()]);
  for (const type of ['keydown', 'beforeinput']) addEventListener(type, keepIn, { capture: true, signal });
  return signal;
}

export function endTyping(): void {
  fence?.abort();
}

/**
 * How many characters survived selecting all and deleting. Some masks delete one for each key, so the caret
 * goes to the end: by script, since a page may scroll on the End key.
 */
export function leftToClear(ref: string): number {
  const field = elementOf(ref);
  const hasCaret =
    (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.selectionEnd !== null;
  if (hasCaret && /[\p{L}\p{N}]/u.test(field.value)) field.setSelectionRange(field.value.length, field.value.length);
  return textIn(field).replace(/[^\p{L}\p{N}]/gu, '').length;
}

/** A calendar that is a dialog takes the focus from its field. */
export function hasFocus(ref: string): boolean {
  return focusedElement() === elementOf(ref);
}

/** Whether keys that come to this document stay in it, rather than go on to a frame. */
export function keepsKeys(): boolean {
  const focused = focusedElement();
  return !focused || !(showsDocument(focused) || isBanner(focused));
}

/** Takes the focus from a field, and lets the page answer. */
export function leaveField(): Promise<void> {
  endTyping();
  const focused = focusedElement();
  const isTypedInto = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement;
  // A popover closes when the focus leaves it, so it takes the focus itself, as on a click beside the field.
  const holder = focused?.parentElement?.closest<HTMLElement>('[tabindex="-1"]');
  const popover = holder && /absolute|fixed/.test(getComputedStyle(holder).position) ? holder : undefined;
  return awaitAnswer(focused, () => isTypedInto && (popover ? popover.focus({ preventScroll: true }) : focused.blur()));
}

/** Tells the page of a change as leaving the field would, and only once: the browser does so again on leaving. */
export function commit(field: HTMLInputElement | HTMLTextAreaElement): void {
  const { value } = field;
  const left = new AbortController();
  const options = { capture: true, signal: left.signal };
  const holdBack = (event: Event) =>
    event.isTrusted && event.target === field && field.value === value && event.stopImmediatePropagation();
  field.getRootNode().addEventListener('change', holdBack, options);
  field.addEventListener('blur', () => left.abort(), options);
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
