import { isBanner } from '../../../handoff/host';
import { CommandError } from '../../../protocol/failure';
import { elementOf } from '../../refs';
import { textIn } from '../../secrets/controls';
import { describeElement } from '../../seeing/describe';
import { flatContains, focusedElement } from '../../seeing/flat-tree';
import { awaitAnswer } from '../quiet';
import { showsDocument } from '../state';
import { whileWatching } from '../watch';
import { codeEditorOf } from './control';
import { plain } from './labels';
import { watchUptake } from './uptake';

const LONGEST_MASKED = 34;

export interface Typing {
  /** An editor keeps a selection of its own. Masks are often driven by key events, and nearly all take digits. */
  manner: 'field' | 'mask' | 'paced' | 'editor';
  isEmpty: boolean;
}

let fence: AbortController | undefined;

/** Gives a field the focus with its text selected, and keeps what is typed next from any other field. */
export function focusForTyping(field: Element, text: string): Typing {
  if (field instanceof HTMLElement) field.focus();
  const focused = focusedElement();
  if (!focused || !flatContains(field, focused)) {
    const problem = field.checkVisibility({ visibilityProperty: true })
      ? 'does not take the focus: a dialog may be in front of it'
      : 'is not visible. Open what holds it first, or name the editor that stands in for it';
    throw new CommandError('not_actionable', `${describeElement(field)} ${problem}.`);
  }
  watchUptake(field, text, fenceIn(field));
  const isEmpty = textIn(field) === '';
  if (codeEditorOf(field) || !(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) {
    return { manner: 'editor', isEmpty: isEmpty && !codeEditorOf(field) };
  }
  field.select();
  const looksMasked =
    /^[\d\s()+./:,-]+$/.test(text) || field.matches('[data-mask], [data-inputmask], [placeholder*=__]');
  return { manner: looksMasked && text.length <= LONGEST_MASKED ? 'mask' : 'field', isEmpty };
}

export const beginTyping = (ref: string, text: string) => focusForTyping(elementOf(ref), text);

/** A page that moves on when a field is full would get the rest of the text in the next one. */
function fenceIn(field: Element): AbortSignal {
  endTyping();
  fence = new AbortController();
  const keepIn = (event: Event) => {
    const focused = focusedElement();
    if (event.isTrusted && field.isConnected && !(focused && flatContains(field, focused))) event.preventDefault();
  };
  const signal = AbortSignal.any([fence.signal, whileWatching()]);
  addEventListener('beforeinput', keepIn, { capture: true, signal });
  return signal;
}

export function endTyping(): void {
  fence?.abort();
}

/** How many characters survived selecting all and deleting. Some masks delete one for each key. */
export function leftToClear(ref: string): number {
  return textIn(elementOf(ref)).replace(/[^\p{L}\p{N}]/gu, '').length;
}

/** Offers text to an editor as a paste, which keeps its lines and indentation. The clipboard is not involved. */
export function pasteInto(ref: string, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !elementOf(ref).dispatchEvent(paste);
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
  return awaitAnswer(focused, () => isTypedInto && focused.blur());
}

export function holdsText(ref: string, text: string): boolean {
  return plain(textIn(elementOf(ref))) === plain(text);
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
