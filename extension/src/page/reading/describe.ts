import { clip } from '../../common/outline-line';
import { refOf } from '../refs';
import { codeEditorOf, isCodeEditorRoot } from './editors';
import { flatAncestors } from './flat-tree';
import { hintOf } from './hints';
import { explicitNameOf, nameOf } from './names';
import { CELLS, roleOf } from './roles';
import { visibleText } from './text';
import { isVisible } from './visibility';

// Short, masked descriptions of elements, for replies and error messages.

const MAX_NAME_LENGTH = 60;
const MAX_CARD_CHILDREN = 10;
const ITEMS = new Set(['row', 'listitem', 'article']);
const SECTIONS = new Set(['dialog', 'alertdialog', 'form', 'group', 'region', 'navigation', 'banner', 'contentinfo']);

/** An element in a few words, masked, for an error's message: `button "Save"`. */
export function describeElement(element: Element): string {
  const input = isCodeEditorRoot(element) && codeEditorOf(element)?.input;
  if (input) return describeElement(input);
  const role = roleOf(element);
  const kind = role === 'generic' ? element.localName : role;
  const name = nameOf(element, role) || visibleText(element);
  if (name) return `${kind} ${quote(name)}`;
  const [hint] = hintOf(element);
  return hint ? `${kind} [${hint}]` : kind;
}

/** Describes one of several similar elements, with its ref and the context that distinguishes it. */
export function describeCandidate(element: Element): string {
  return `${describeElement(element)} [ref=${refOf(element)}]${isVisible(element) ? '' : ' (hidden)'}${describeContext(element)}`;
}

function describeContext(element: Element): string {
  const own = visibleText(element);
  for (const ancestor of flatAncestors(element).drop(1)) {
    const role = roleOf(ancestor);
    if (ITEMS.has(role)) return ` in ${role} ${quote(visibleText(ancestor))}`;
    const name = SECTIONS.has(role) && explicitNameOf(ancestor);
    if (name) return ` in ${role} ${quote(name)}`;
    const isCard = !CELLS.has(role) && ancestor !== document.body && ancestor.childElementCount <= MAX_CARD_CHILDREN;
    const text = isCard ? visibleText(ancestor) : own;
    if (text !== own) return ` in ${quote(text)}`;
    if (ancestor === document.body) break;
  }
  return '';
}

function quote(text: string): string {
  return JSON.stringify(clip(text, MAX_NAME_LENGTH));
}
