// Reads an editor's text, to compare it with the text that was filled in.

import { type EditorText, editorTextOf } from '../../reading/editors';
import { isInline } from '../../reading/visibility';
import { elementOf } from '../../refs';
import { actionSignal } from '../action-watch';

/** Editors render their placeholder as text that cannot be edited. */
const PLACEHOLDERS = '[contenteditable=false][class*=placeholder], [data-slate-placeholder]';

const copies = new Map<Element, string>();

/** A code editor's text: from the editor's API, else from a copy made during this action, else its rendered lines. */
export function codeIn(field: Element): EditorText | undefined {
  const reported = editorTextOf(field);
  // An editor that had more text would render more than one empty line.
  if (reported?.text === '') return { text: '', isWhole: true };
  const copy = copies.get(field);
  return reported && !reported.isWhole && copy !== undefined && hasLines(copy, reported.text)
    ? { text: copy, isWhole: true }
    : reported;
}

export const isReadWhole = (ref: string) => editorTextOf(elementOf(ref))?.isWhole !== false;

/** Reads an editor's selection by sending it a copy event, without using the system clipboard. */
export function copySelection(ref: string): void {
  const field = elementOf(ref);
  const clipboardData = new DataTransfer();
  field.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  if (!clipboardData.types.includes('text/plain')) return;
  copies.set(field, clipboardData.getData('text/plain'));
  actionSignal().addEventListener('abort', () => copies.delete(field));
}

/** Whether `text` contains every rendered line. Ignores white space, and allows lines that the editor shortened. */
export function hasLines(text: string, rendered: string): boolean {
  const withoutSpace = (each: string) => each.replace(/[\s\u200b\u200c·]/g, '');
  const whole = withoutSpace(text);
  return (
    (whole === '' || withoutSpace(rendered) !== '') &&
    rendered.split('\n').every((line) => whole.includes(withoutSpace(line)))
  );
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
    if (!(node instanceof Element) || node.matches(PLACEHOLDERS)) return;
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
