// Inserts many lines into a field at once, without using the system clipboard.

import { editorTextOf } from '../../reading/editors';
import { flatContains, focusedElement } from '../../reading/flat-tree';
import { elementOf } from '../../refs';
import { nextFrame, pollEachFrame } from '../timing';

/** How long to wait for an editor to show pasted text. */
const PASTE_TIMEOUT_MS = 1500;

/**
 * Sends text to an editor as a paste event, which keeps lines and indentation. Returns whether the editor handled it.
 */
export async function pasteInto(ref: string, text: string): Promise<boolean> {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  const editor = elementOf(ref);
  const before = editor.textContent;
  if (!editor.dispatchEvent(paste)) return true;
  // Some editors do not cancel the event, and insert its text from a timer.
  await nextFrame();
  return editor.textContent !== before;
}

/** Waits until an editor that was empty shows what was pasted into it. Some ask their server first. */
export async function awaitPasted(ref: string): Promise<void> {
  const editor = elementOf(ref);
  await pollEachFrame(() => (editorTextOf(editor)?.text ?? editor.textContent).trim(), PASTE_TIMEOUT_MS);
}

/** Replaces a field's selection in one step. Chrome's own typing would redo the layout for each line. */
export function insertLines(ref: string, text: string): void {
  const field = elementOf(ref);
  const focused = focusedElement();
  const init = { inputType: 'insertText', data: text, bubbles: true, composed: true };
  if (!focused || !flatContains(field, focused)) return;
  if (!field.dispatchEvent(new InputEvent('beforeinput', { ...init, cancelable: true }))) return;
  if (!(field instanceof HTMLTextAreaElement)) {
    document.execCommand('insertHTML', false, markupOf(text, getComputedStyle(field)));
    return;
  }
  const { maxLength, selectionStart, selectionEnd, textLength } = field;
  const room = maxLength < 0 ? Infinity : Math.max(maxLength - textLength + selectionEnd - selectionStart, 0);
  const data = text.slice(0, room).replace(/[\ud800-\udbff]$/, '');
  field.setRangeText(data, selectionStart, selectionEnd, 'end');
  field.dispatchEvent(new InputEvent('input', { ...init, data }));
}

/** The HTML that typing would have produced: spaces that would collapse become non-breaking. */
function markupOf(text: string, style: CSSStyleDeclaration): string {
  const escaped = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  if (/^(preserve|break-spaces)$/.test(style.getPropertyValue('white-space-collapse')))
    return escaped.replace(/\n$/, '\n\n');
  return escaped
    .replace(/^ | (?= |$)/gm, '&nbsp;')
    .replace(/\t+/g, '<span style="white-space: pre">$&</span>')
    .split('\n')
    .map((line) => `<div>${line || '<br>'}</div>`)
    .join('');
}
