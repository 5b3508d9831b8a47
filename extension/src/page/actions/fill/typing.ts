import { CommandError } from '../../../protocol/failure';
import type { Typing } from '../../../protocol/page-calls/fill';
import { isBanner } from '../../banner/shared-host';
import { describeElement } from '../../reading/describe';
import { codeEditorOf } from '../../reading/editors';
import { flatContains, focusedElement } from '../../reading/flat-tree';
import { isHiddenBox } from '../../reading/hidden-text';
import { elementOf } from '../../refs';
import { isTextField, textIn } from '../../secrets/controls';
import { actionSignal } from '../action-watch';
import { embedsDocument } from '../control-state';
import { runAndAwaitReaction } from '../dom-idle';
import { watchInputConsumption } from './input-consumed';

// Prepares a field for typing, and keeps the typed keys from reaching any other field.

const MAX_INPUT_MASK_LENGTH = 34;

let keyGuard: AbortController | undefined;

/** Focuses a field, selects its text, and blocks the next keys from reaching any other field. */
export function focusForTyping(field: Element, text: string): Typing {
  watchInputConsumption(field, text, focusAndGuardKeys(field, /^(.|Unidentified|Backspace)$/));
  if (codeEditorOf(field)) return { method: 'code', isEmpty: false };
  const isEmpty = textIn(field) === '';
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement))
    return { method: 'editor', isEmpty };
  field.select();
  if (field instanceof HTMLTextAreaElement && isHiddenBox(field)) return { method: 'forwarding', isEmpty };
  const looksMasked =
    /^[\d\s()+./:,-]+$/.test(text) || field.matches('[data-mask], [data-inputmask], [placeholder*=__]');
  return { method: looksMasked && text.length <= MAX_INPUT_MASK_LENGTH ? 'mask' : 'field', isEmpty };
}

export const beginTyping = (ref: string, text: string) => focusForTyping(elementOf(ref), text);

/**
 * Focuses a field, and blocks text input and `keys` whenever the focus is elsewhere. Otherwise, on a page that moves
 * the focus when a field is full, the rest of the text would go into the next field.
 */
export function focusAndGuardKeys(field: Element, keys: RegExp): AbortSignal {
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
  keyGuard = new AbortController();
  const isReplaced = () =>
    !field.isConnected && isTextField(field) && isTextField(focusedElement() ?? document.documentElement);
  const blockIfUnfocused = (event: Event) => {
    if (!event.isTrusted || isFocused() || isReplaced()) return;
    if (event instanceof KeyboardEvent && !keys.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([keyGuard.signal, actionSignal()]);
  for (const type of ['keydown', 'beforeinput']) addEventListener(type, blockIfUnfocused, { capture: true, signal });
  return signal;
}

export function endTyping(): void {
  keyGuard?.abort();
}

/**
 * How many characters remain after select-all and delete. Some input masks delete one character for each key, so this
 * moves the caret to the end. It does so by script, since a page may scroll on the End key.
 */
export function remainingLength(ref: string): number {
  const field = elementOf(ref);
  const hasCaret =
    (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.selectionEnd !== null;
  if (hasCaret && /[\p{L}\p{N}]/u.test(field.value)) field.setSelectionRange(field.value.length, field.value.length);
  return textIn(field).replace(/[^\p{L}\p{N}]/gu, '').length;
}

/** Whether the field still has the focus. A calendar that is a dialog takes the focus from its field. */
export function hasFocus(ref: string): boolean {
  return focusedElement() === elementOf(ref);
}

/** Whether keys sent to this document stay in it, rather than go to a frame. */
export function keepsKeys(): boolean {
  const focused = focusedElement();
  return !focused || !(embedsDocument(focused) || isBanner(focused));
}

/** Blurs the focused field, and waits for the page to react. */
export function leaveField(): Promise<void> {
  endTyping();
  const focused = focusedElement();
  const isTypedInto = focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement;
  // A popover closes when the focus leaves it, so focus the popover instead, as a click beside the field would.
  const holder = focused?.parentElement?.closest<HTMLElement>('[tabindex="-1"]');
  const popover = holder && /absolute|fixed/.test(getComputedStyle(holder).position) ? holder : undefined;
  return runAndAwaitReaction(
    focused,
    () => isTypedInto && (popover ? popover.focus({ preventScroll: true }) : focused.blur()),
  );
}

/** Sends a change event as leaving the field would, and suppresses the duplicate that the browser sends on blur. */
export function sendChangeEvent(field: HTMLInputElement | HTMLTextAreaElement): void {
  const { value } = field;
  const blurred = new AbortController();
  const options = { capture: true, signal: blurred.signal };
  const suppressDuplicate = (event: Event) =>
    event.isTrusted && event.target === field && field.value === value && event.stopImmediatePropagation();
  field.getRootNode().addEventListener('change', suppressDuplicate, options);
  field.addEventListener('blur', () => blurred.abort(), options);
  field.dispatchEvent(new Event('change', { bubbles: true }));
}
