import { clip } from '../../common/outline-line';
import { refOf } from '../refs';
import { codeEditorOf, isCodeEditorRoot } from './editors';
import { flatAncestors } from './flat-tree';
import { hintOf } from './hints';
import { givenNameOf, nameOf } from './names';
import { CELLS, roleOf } from './roles';
import { visibleText } from './text';
import { isVisible } from './visibility';

const LONGEST_NAME = 60;
const LARGEST_CARD = 10;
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

/** One of several like elements, with its ref and what sets it apart. */
export function describeCandidate(element: Element): string {
  return `${describeElement(element)} [ref=${refOf(element)}]${isVisible(element) ? '' : ' (hidden)'}${placeOf(element)}`;
}

function placeOf(element: Element): string {
  const own = visibleText(element);
  for (const ancestor of flatAncestors(element).drop(1)) {
    const role = roleOf(ancestor);
    if (ITEMS.has(role)) return ` in ${role} ${quote(visibleText(ancestor))}`;
    const name = SECTIONS.has(role) && givenNameOf(ancestor);
    if (name) return ` in ${role} ${quote(name)}`;
    const isCard = !CELLS.has(role) && ancestor !== document.body && ancestor.childElementCount <= LARGEST_CARD;
    const text = isCard ? visibleText(ancestor) : own;
    if (text !== own) return ` in ${quote(text)}`;
    if (ancestor === document.body) break;
  }
  return '';
}

function quote(text: string): string {
  return JSON.stringify(clip(text, LONGEST_NAME));
}
