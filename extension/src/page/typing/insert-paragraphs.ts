import { insertLines } from '../actions/fill/insert';
import { elementOf } from '../refs';
import { hasFocus } from './receiver';

/** Each command redoes the layout, so more lines are inserted in one step. */
const MAX_SEPARATE_LINES = 200;

/**
 * Inserts lines at the selection of an editable element, as typing them with Enter would. The debugger's own insertion
 * puts the caret at a counted offset afterwards, which is wrong where there are paragraphs or collapsed spaces.
 */
export function insertParagraphs(ref: string, text: string): void {
  const editor = elementOf(ref);
  const collapses = getComputedStyle(editor).getPropertyValue('white-space-collapse') === 'collapse';
  const lines = (collapses ? text.replace(/ (?= )/g, '\u00a0') : text).split('\n');
  if (lines.length > MAX_SEPARATE_LINES) {
    insertLines(ref, text);
    return;
  }
  const init = { inputType: 'insertText', data: text, bubbles: true, composed: true, cancelable: true };
  if (!hasFocus(editor) || !editor.dispatchEvent(new InputEvent('beforeinput', init))) return;
  const lineBreak = editor.matches('[contenteditable=plaintext-only]') ? 'insertLineBreak' : 'insertParagraph';
  for (const [index, line] of lines.entries()) {
    if (index > 0 && hasFocus(editor)) document.execCommand(lineBreak);
    if (line !== '' && hasFocus(editor)) document.execCommand('insertText', false, line);
  }
}
