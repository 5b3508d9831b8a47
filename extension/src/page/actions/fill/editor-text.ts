// The text of an editor, for comparing it with what the editor was given.

import { type EditorText, editorTextOf } from '../../reading/editors';
import { isInline } from '../../reading/visibility';
import { elementOf } from '../../refs';
import { whileWatching } from '../action-watch';

/** Editors draw their placeholder as text that cannot be edited. */
const HINTS = '[contenteditable=false][class*=placeholder], [data-slate-placeholder]';

const copies = new Map<Element, string>();

/** The text of a code editor: as the editor tells it, or as it was copied during this action, or its drawn lines. */
export function codeIn(field: Element): EditorText | undefined {
  const told = editorTextOf(field);
  // An editor with more lines than a single empty one would draw them.
  if (told?.text === '') return { text: '', isWhole: true };
  const copy = copies.get(field);
  return told && !told.isWhole && copy !== undefined && hasLines(copy, told.text)
    ? { text: copy, isWhole: true }
    : told;
}

export const isReadWhole = (ref: string) => editorTextOf(elementOf(ref))?.isWhole !== false;

/** Asks an editor for its selection by a copy event. The system's clipboard is not involved. */
export function copySelection(ref: string): void {
  const field = elementOf(ref);
  const clipboardData = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  if (!clipboardData.types.includes('text/plain')) return;
  copies.set(field, clipboardData.getData('text/plain'));
  whileWatching().addEventListener('abort', () => copies.delete(field));
}

/** Whether the drawn lines are all in a text. Editors draw white space in their own ways, and shorten long lines. */
export function hasLines(text: string, drawn: string): boolean {
  const bare = (each: string) => each.replace(/[\s\u200b\u200c·]/g, '');
  const whole = bare(text);
  return (whole === '' || bare(drawn) !== '') && drawn.split('\n').every((line) => whole.includes(bare(line)));
}

/** An editable element's text, with a line for each block. `innerText` adds empty lines between paragraphs. */
export function richTextOf(editor: Element): string {
  const lines: string[] = [];
  let line = '';
  const endLine = () => {
    lines.push(line);
    line = '';
  };
  const visit = (node: Node) => {
    if (node instanceof Text) line += node.data.replace(/[\u200b\ufeff]/g, '');
    if (!(node instanceof Element) || node.matches(HINTS)) return;
    if (node.localName === 'br') return endLine();
    const { display } = getComputedStyle(node);
    if (display === 'none') return;
    const isBlock = !isInline(node, display);
    if (isBlock && line !== '') endLine();
    for (const child of node.childNodes) visit(child);
    if (isBlock && line !== '') endLine();
  };
  visit(editor);
  if (line !== '') endLine();
  return lines.join('\n');
}
