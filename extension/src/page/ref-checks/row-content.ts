import type { Row } from '../../common/ref-checks/rows';
import { isCodeEditorRoot } from '../reading/editors';
import { flatChildren } from '../reading/flat-tree';
import { cachePerTask } from '../secrets/cache-per-task';
import { isEditor, isTextField } from '../secrets/controls';

// Reads the texts, button captions and field values of a row.

const MAX_TEXTS = 24;
const MAX_TEXT_LENGTH = 200;
const KEY_ATTRIBUTES = new Set(['data-id', 'data-key', 'data-row-key', 'row-id', 'data-uid', 'data-path']);
/** Nested menus and status messages do not identify a row's record. */
const SKIPPED_TAGS = new Set(['script', 'style', 'select', 'output', 'dialog', 'template']);
const SKIPPED_ROLES = /^(group|menu|listbox|dialog|tabpanel|tooltip|status|alert|timer|log)$/;
const BUTTON_ROLES = /^(button|switch|combobox)$/;

/** The first texts that are drawn in an element, unmasked. */
export const contentOf = cachePerTask((element: Element): Row => {
  const names = element.hasAttributes() ? element.getAttributeNames().filter((name) => KEY_ATTRIBUTES.has(name)) : [];
  const row: Row = { texts: [], captions: [], values: [], key: names.map((name) => element.getAttribute(name)).join() };
  if (element.localName !== 'select' && !isCodeEditorRoot(element))
    collect(element, row, element.localName === 'button' ? row.captions : row.texts);
  return row;
});

function collect(parent: Element, row: Row, into: string[]): void {
  let run = '';
  for (const child of childrenOf(parent)) {
    if (child instanceof Text) {
      run += child.data;
    } else if (child instanceof Element) {
      addText(run, into);
      run = '';
      if (row.texts.length + row.captions.length >= MAX_TEXTS) return;
      collectFrom(child, row, into);
    }
  }
  addText(run, into);
}

function addText(run: string, into: string[]): void {
  const text = run.trim();
  if (text) into.push(text.replace(/\s{2,}|[^\S ]/g, ' ').slice(0, MAX_TEXT_LENGTH));
}

function collectFrom(element: Element, row: Row, into: string[]): void {
  const tag = element.localName;
  const hasAttributes = element.hasAttributes();
  const role = (hasAttributes && element.getAttribute('role')) || '';
  if (tag !== 'td' && !element.checkVisibility() && getComputedStyle(element).display === 'none') return;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (isTextField(element)) row.values.push(element.value.slice(0, MAX_TEXT_LENGTH));
  } else if (hasAttributes && isEditor(element)) {
    row.values.push(element.textContent.slice(0, MAX_TEXT_LENGTH));
  } else if (tag === 'img') {
    const name =
      element.getAttribute('alt') || (into === row.texts && element.getAttribute('src')?.slice(-MAX_TEXT_LENGTH));
    if (name) row.captions.push(name);
  } else if (!SKIPPED_TAGS.has(tag) && !SKIPPED_ROLES.test(role) && !(hasAttributes && isCodeEditorRoot(element))) {
    collect(element, row, tag === 'button' || BUTTON_ROLES.test(role) ? row.captions : into);
  }
}

/** Checks only custom elements for a shadow root, since checking every element would take longer than all the rest. */
function childrenOf(element: Element): Node[] {
  if (/-|^slot$/.test(element.localName)) return flatChildren(element);
  const children: Node[] = [];
  for (let child = element.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
