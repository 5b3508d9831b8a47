// Reads from the page what an element stands for.
import { canName, endsInStatus } from '../../common/ref-checks/counters';
import type { Meaning } from '../../common/ref-checks/meaning';
import type { ListedRow } from '../../common/ref-checks/rows';
import { elementsIn, fits, holds } from '../dom';
import { flatContains } from '../reading/flat-tree';
import { labelsOf, referencedLabels } from '../reading/names';
import { perTask } from '../secrets/cache-per-task';
import { isEditor, parentOf } from '../secrets/controls';
import { flatRowOf } from './flat-rows';
import { contentOf } from './row-content';

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem], [role=option]';
const CELLS = 'td, th, [role$=cell], [role$=header]';
const FIELDS = `select, textarea, input:not([type=submit], [type=button], [type=reset], [type=image]),
  [role=textbox], [role=combobox], [role=searchbox], [role=slider], [role=spinbutton], [role=listbox]`;
const LABELLED_BY_CONTENT = `a, button, summary, label, [role=button], [role=link], [role=tab], [role^=menuitem],
  [role=checkbox], [role=radio], [role=switch]`;
/** Rows are not looked for beyond these. */
const PAGE_PARTS = 'html, body, main, dialog, [role=main], [role$=dialog]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const DEEPEST_IN_ROW = 10;
const MOST_PANELS = 3;
const FARTHEST_HEADING = 30;
const TEXTS_OF_HEADER = 3;
const TEXTS_OF_SMALL_BOX = 6;

/** A meaning, and the element of the row that it was read from. */
export interface Reading {
  meaning: Meaning;
  rowElement?: WeakRef<Element>;
}

/** An element's meaning as it compares with an earlier one: of the same row, even if that now has no neighbours. */
export function readAgain(element: Element, earlier: Reading, fresh = readMeaning(element)): Meaning {
  const row = earlier.rowElement?.deref();
  const { meaning } = fresh;
  if (earlier.meaning.row && row === fresh.rowElement?.deref()) return meaning;
  if (!row && !meaning.row) return meaning;
  if (!row) return { ...meaning, row: undefined, section: sectionOf(element, meaning.isField) };
  return flatContains(row, element) ? { ...meaning, row: listed(row) } : meaning;
}

export function readMeaning(element: Element): Reading {
  const isField = fits(element, FIELDS) || isEditor(element);
  const label = isField ? fieldLabelOf(element) : labelOf(element);
  const flatRow = label && !isField ? flatRowOf(element) : undefined;
  const { row, peer } = flatRow ? {} : surroundingsOf(element, label);
  const meaning: Meaning = {
    label,
    isField,
    target: targetOf(element),
    row: flatRow ?? (row && listed(row)),
    peers: peer && listed(peer),
    section: row || flatRow ? [] : sectionOf(element, isField),
  };
  return { meaning, rowElement: row && new WeakRef(row) };
}

function fieldLabelOf(field: Element): string {
  const labels = (referencedLabels(field) ?? labelsOf(field)).filter((label) => label !== field);
  return field.getAttribute('aria-label') || labels.flatMap((label) => contentOf(label).texts).join(' ');
}

/** A container has no label: what it holds may change. */
function labelOf(element: Element): string {
  const isControl = fits(element, LABELLED_BY_CONTENT);
  if (!isControl && (fits(element, ROWS) || element.childElementCount > 2)) return '';
  if (element instanceof HTMLInputElement) return element.value;
  const { texts, captions, values } = contentOf(element);
  const words = [...texts, ...captions];
  if (!isControl && (words.length > 2 || values.length > 0 || fits(element, '[role]:not([role$=cell])'))) return '';
  return element.getAttribute('aria-label') || words.join(' ') || element.getAttribute('title') || '';
}

function targetOf(element: Element): string {
  const { form, type } = element as Partial<HTMLButtonElement>;
  const isValued = /^(submit|button|checkbox|radio)$/.test(String(type));
  return [
    element.getAttribute('href') ?? element.getAttribute('formaction'),
    type === 'submit' && form?.getAttribute('action'),
    element.getAttribute('name'),
    element.getAttribute('data-id'),
    isValued && !fits(element, 'input:is([type=submit], [type=button])') && element.getAttribute('value'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The nearest row that has a name of its own, or else the nearest that shows anything beside the element. */
function surroundingsOf(element: Element, label: string): { row?: Element; peer?: Element } {
  const { texts: ownTexts = [], captions: ownCaptions = [] } = label ? contentOf(element) : {};
  let nameless: Element | undefined;
  let peer: Element | undefined;
  let each: Element | null = element;
  for (let depth = 0; each && depth < DEEPEST_IN_ROW && !fits(each, PAGE_PARTS); depth++, each = parentOf(each)) {
    if (!isRow(each)) continue;
    const { texts, captions, values } = contentOf(each);
    if (texts.some((text) => !ownTexts.includes(text) && canName(text))) return { row: each };
    const others = texts.length + captions.length - ownTexts.length - ownCaptions.length + values.length;
    if (others > 0) nameless ??= each;
    else peer = each;
  }
  return { row: nameless, peer: nameless ? undefined : peer };
}

/** By its role, or because a neighbour is built like it. */
const isRow = perTask((element: Element): boolean => {
  if (fits(element, ROWS)) return true;
  if (fits(element, CELLS)) return false;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  const hasLikeNeighbour = neighbours.some((other) => other !== null && buildOf(other) === buildOf(element));
  return hasLikeNeighbour && !isPanel(element);
});

/** Tall boxes lay a page out, and a few of them need not be so tall. */
function isPanel(box: Element): boolean {
  const areFew = (box.parentElement?.childElementCount ?? 0) <= MOST_PANELS;
  return box.clientHeight > innerHeight * (areFew ? 1 / 3 : 2 / 3);
}

/** Later classes are mostly states, such as `selected`. */
function buildOf(element: Element): string {
  const [mainClass] = (element.getAttribute('class') ?? '').trim().split(/\s/, 1);
  return `${element.localName} ${mainClass} ${element.firstElementChild?.localName}`;
}

function listed(row: Element): ListedRow {
  return { row: contentOf(row), list: isRow(row) ? rowsIn(row.parentNode) : [contentOf(row)] };
}

const rowsIn = perTask((parent: ParentNode | null) => elementsIn(parent).filter(isRow).map(contentOf));

/** What a dialog asks, or what a detail pane is about: its heading, and in a small box its first words. */
function sectionOf(element: Element, isField: boolean): string[] {
  const section = new Set<string>();
  const own = isField ? [] : contentOf(element).texts;
  for (let [each, depth] = [element, 0]; depth < DEEPEST_IN_ROW && !fits(each, PAGE_PARTS); depth++) {
    const box = parentOf(each);
    if (!box) break;
    const isSmall = !isField && section.size === 0 && depth < 3 && !fits(box, 'html, body, main, form');
    const texts = isSmall ? contentOf(box).texts.filter((text) => !own.includes(text)) : [];
    const first = texts.length <= TEXTS_OF_SMALL_BOX && texts.find((text) => canName(text) && !endsInStatus(text));
    if (first && !startsWith(box, element)) section.add(first);
    const heading = headingBefore(each);
    if (heading) return [...section.add(contentOf(heading).texts.join(' '))];
    each = box;
  }
  return [...section];
}

/** The nearest earlier sibling that is a heading, or a small box with one. */
const headingBefore = perTask((element: Element): Element | null => {
  let sibling = element.previousElementSibling;
  for (let steps = 0; sibling && steps < FARTHEST_HEADING; steps++, sibling = sibling.previousElementSibling) {
    const heading = headingIn(sibling);
    if (heading?.checkVisibility()) return heading;
  }
  return null;
});

const headingIn = perTask((box: Element): Element | null => {
  if (fits(box, HEADINGS)) return box;
  const heading = box.querySelector(HEADINGS);
  return heading && !isRow(box) && contentOf(box).texts.length <= TEXTS_OF_HEADER ? heading : null;
});

function startsWith(box: Element, element: Element): boolean {
  const first =
    box.firstChild instanceof Text && !box.firstChild.data.trim() ? box.firstChild.nextSibling : box.firstChild;
  return first !== null && holds(first, element);
}
