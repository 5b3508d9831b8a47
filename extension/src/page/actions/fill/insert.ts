// Putting many lines into a field at once. The system's clipboard is not involved.

import { editorTextOf } from '../../reading/editors';
import { flatContains, focusedElement } from '../../reading/flat-tree';
import { elementOf } from '../../refs';
import { firstFound, nextFrame } from '../timing';

/** How long an editor that has taken a paste gets to show it. */
const PASTE_MS = 1500;

/** Offers text to an editor as a paste, which keeps its lines and indentation. Tells whether the editor took it. */
export async function pasteInto(ref: string, text: string): Promise<boolean> {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  const paste = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  const editor = elementOf(ref);
  const before = editor.textContent;
  if (!editor.dispatchEvent(paste)) return true;
  // Some editors leave the event to the browser, and put its text in from a timer.
  await nextFrame();
  return editor.textContent !== before;
}

/** Waits until an editor that was empty shows what was pasted into it. Some ask their server first. */
export async function awaitPasted(ref: string): Promise<void> {
  const editor = elementOf(ref);
  await firstFound(() => (editorTextOf(editor)?.text ?? editor.textContent).trim(), PASTE_MS);
}

/** Replaces a field's selection. Chrome's own typing lays the whole text out again for each line. */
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

/** The markup that typing would have made: where spaces collapse, it makes them unbreakable. */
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
