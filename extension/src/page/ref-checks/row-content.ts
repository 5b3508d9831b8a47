import type { Row } from '../../common/ref-checks/rows';
import { isCodeEditorRoot } from '../reading/editors';
import { flatChildren } from '../reading/flat-tree';
import { perTask } from '../secrets/cache-per-task';
import { isEditor, isTextField } from '../secrets/controls';

const MOST_TEXTS = 24;
const LONGEST_TEXT = 200;
const KEYS = new Set(['data-id', 'data-key', 'data-row-key', 'row-id', 'data-uid', 'data-path']);
/** What opens under a row, and what reports on the page, says nothing of which record it is. */
const SKIPPED_TAGS = new Set(['script', 'style', 'select', 'output', 'dialog', 'template']);
const SKIPPED_ROLES = /^(group|menu|listbox|dialog|tabpanel|tooltip|status|alert|timer|log)$/;
const BUTTON_ROLES = /^(button|switch|combobox)$/;

/** The first texts that are drawn in an element, unmasked. */
export const contentOf = perTask((element: Element): Row => {
  const names = element.hasAttributes() ? element.getAttributeNames().filter((name) => KEYS.has(name)) : [];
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
      if (row.texts.length + row.captions.length >= MOST_TEXTS) return;
      collectFrom(child, row, into);
    }
  }
  addText(run, into);
}

function addText(run: string, into: string[]): void {
  const text = run.trim();
  if (text) into.push(text.replace(/\s{2,}|[^\S ]/g, ' ').slice(0, LONGEST_TEXT));
}

function collectFrom(element: Element, row: Row, into: string[]): void {
  const tag = element.localName;
  const hasAttributes = element.hasAttributes();
  const role = (hasAttributes && element.getAttribute('role')) || '';
  if (tag !== 'td' && !element.checkVisibility() && getComputedStyle(element).display === 'none') return;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    if (isTextField(element)) row.values.push(element.value.slice(0, LONGEST_TEXT));
  } else if (hasAttributes && isEditor(element)) {
    row.values.push(element.textContent.slice(0, LONGEST_TEXT));
  } else if (tag === 'img') {
    const name =
      element.getAttribute('alt') || (into === row.texts && element.getAttribute('src')?.slice(-LONGEST_TEXT));
    if (name) row.captions.push(name);
  } else if (!SKIPPED_TAGS.has(tag) && !SKIPPED_ROLES.test(role) && !(hasAttributes && isCodeEditorRoot(element))) {
    collect(element, row, tag === 'button' || BUTTON_ROLES.test(role) ? row.captions : into);
  }
}

/** Asking each plain element for a shadow root would take longer than all the rest. */
function childrenOf(element: Element): Node[] {
  if (/-|^slot$/.test(element.localName)) return flatChildren(element);
  const children: Node[] = [];
  for (let child = element.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
