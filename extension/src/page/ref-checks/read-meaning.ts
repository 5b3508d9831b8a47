// Reads from the DOM what an element represents: its label, target, row and section.
import { endsInStatus, isIdentifying } from '../../common/ref-checks/counters';
import type { Meaning } from '../../common/ref-checks/meaning';
import type { ListedRow } from '../../common/ref-checks/rows';
import { childElements, containsNode, matchesSelector } from '../dom';
import { flatContains } from '../reading/flat-tree';
import { cacheWhileUnchanged } from '../reading/long-lists';
import { labelsOf, referencedLabels } from '../reading/names';
import { cachePerTask } from '../secrets/cache-per-task';
import { isEditor, parentOf } from '../secrets/controls';
import { flatRowOf } from './flat-rows';
import { contentOf } from './row-content';

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem], [role=option]';
const CELLS = 'td, th, [role$=cell], [role$=header]';
const FIELDS = `select, textarea, input:not([type=submit], [type=button], [type=reset], [type=image]),
  [role=textbox], [role=combobox], [role=searchbox], [role=slider], [role=spinbutton], [role=listbox]`;
const LABELLED_BY_CONTENT = `a, button, summary, label, [role=button], [role=link], [role=tab], [role^=menuitem],
  [role=checkbox], [role=radio], [role=switch]`;
/** The search for a row stops at these ancestors. */
const PAGE_PARTS = 'html, body, main, dialog, [role=main], [role$=dialog]';
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const MAX_DEPTH_IN_ROW = 10;
const MAX_PANELS = 3;
const MAX_HEADING_DISTANCE = 30;
const MAX_HEADER_TEXTS = 3;
const MAX_SMALL_BOX_TEXTS = 6;

/** A meaning, and the element of the row that it was read from. */
export interface Reading {
  meaning: Meaning;
  rowElement?: WeakRef<Element>;
}

/** Reads a meaning for comparison with an earlier one. Uses the same row element, even if that now has no siblings. */
export function readAgain(element: Element, earlier: Reading, fresh = readMeaning(element)): Meaning {
  const row = earlier.rowElement?.deref();
  const { meaning } = fresh;
  if (earlier.meaning.row && row === fresh.rowElement?.deref()) return meaning;
  if (!row && !meaning.row) return meaning;
  if (!row) return { ...meaning, row: undefined, section: sectionOf(element, meaning.isField) };
  return flatContains(row, element) ? { ...meaning, row: toListedRow(row) } : meaning;
}

export function readMeaning(element: Element): Reading {
  const isField = matchesSelector(element, FIELDS) || isEditor(element);
  const label = isField ? fieldLabelOf(element) : labelOf(element);
  const flatRow = label && !isField ? flatRowOf(element) : undefined;
  const { row, peer } = flatRow ? {} : surroundingsOf(element, label);
  const meaning: Meaning = {
    label,
    isField,
    target: targetOf(element),
    row: flatRow ?? (row && toListedRow(row)),
    peers: peer && toListedRow(peer),
    section: row || flatRow ? [] : sectionOf(element, isField),
  };
  return { meaning, rowElement: row && new WeakRef(row) };
}

function fieldLabelOf(field: Element): string {
  const labels = (referencedLabels(field) ?? labelsOf(field)).filter((label) => label !== field);
  return field.getAttribute('aria-label') || labels.flatMap((label) => contentOf(label).texts).join(' ');
}

/** A container has no label, since its content may change. */
function labelOf(element: Element): string {
  const isControl = matchesSelector(element, LABELLED_BY_CONTENT);
  if (!isControl && (matchesSelector(element, ROWS) || element.childElementCount > 2)) return '';
  if (element instanceof HTMLInputElement) return element.value;
  const { texts, captions, values } = contentOf(element);
  const words = [...texts, ...captions];
  if (!isControl && (words.length > 2 || values.length > 0 || matchesSelector(element, '[role]:not([role$=cell])')))
    return '';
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
    isValued && !matchesSelector(element, 'input:is([type=submit], [type=button])') && element.getAttribute('value'),
  ]
    .filter(Boolean)
    .join(' ');
}

/** The nearest row with identifying text of its own, or else the nearest that shows anything besides the element. */
function surroundingsOf(element: Element, label: string): { row?: Element; peer?: Element } {
  const { texts: ownTexts = [], captions: ownCaptions = [] } = label ? contentOf(element) : {};
  let nameless: Element | undefined;
  let peer: Element | undefined;
  let each: Element | null = element;
  for (
    let depth = 0;
    each && depth < MAX_DEPTH_IN_ROW && !matchesSelector(each, PAGE_PARTS);
    depth++, each = parentOf(each)
  ) {
    if (!isRow(each)) continue;
    const { texts, captions, values } = contentOf(each);
    if (texts.some((text) => !ownTexts.includes(text) && isIdentifying(text))) return { row: each };
    const others = texts.length + captions.length - ownTexts.length - ownCaptions.length + values.length;
    if (others > 0) nameless ??= each;
    else peer = each;
  }
  return { row: nameless, peer: nameless ? undefined : peer };
}

/** Whether an element is a row: by its role, or because an adjacent sibling has the same structure. */
const isRow = cachePerTask((element: Element): boolean => {
  if (matchesSelector(element, ROWS)) return true;
  if (matchesSelector(element, CELLS)) return false;
  const neighbours = [element.previousElementSibling, element.nextElementSibling];
  const hasSimilarSibling = neighbours.some((other) => other !== null && structureOf(other) === structureOf(element));
  return hasSimilarSibling && !isPanel(element);
});

/** A tall box is page layout, not a row. The threshold is lower if it has few siblings. */
function isPanel(box: Element): boolean {
  const areFew = (box.parentElement?.childElementCount ?? 0) <= MAX_PANELS;
  return box.clientHeight > innerHeight * (areFew ? 1 / 3 : 2 / 3);
}

/** Uses only the first class, since later ones are mostly states, such as `selected`. */
function structureOf(element: Element): string {
  const [mainClass] = (element.getAttribute('class') ?? '').trim().split(/\s/, 1);
  return `${element.localName} ${mainClass} ${element.firstElementChild?.localName}`;
}

function toListedRow(row: Element): ListedRow {
  return { row: contentOf(row), list: isRow(row) ? rowsIn(row.parentNode) : [contentOf(row)] };
}

const contentIfRow = cacheWhileUnchanged((element) => (isRow(element) ? [contentOf(element)] : []));
const rowsIn = cachePerTask((parent: ParentNode | null) => childElements(parent).flatMap(contentIfRow));

/** The texts that identify a dialog or a detail pane: its heading, and in a small box its first words. */
function sectionOf(element: Element, isField: boolean): string[] {
  const section = new Set<string>();
  const own = isField ? [] : contentOf(element).texts;
  for (let [each, depth] = [element, 0]; depth < MAX_DEPTH_IN_ROW && !matchesSelector(each, PAGE_PARTS); depth++) {
    const box = parentOf(each);
    if (!box) break;
    const isSmall = !isField && section.size === 0 && depth < 3 && !matchesSelector(box, 'html, body, main, form');
    const texts = isSmall ? contentOf(box).texts.filter((text) => !own.includes(text)) : [];
    const first =
      texts.length <= MAX_SMALL_BOX_TEXTS && texts.find((text) => isIdentifying(text) && !endsInStatus(text));
    if (first && !startsWith(box, element)) section.add(first);
    const heading = headingBefore(each);
    if (heading) return [...section.add(contentOf(heading).texts.join(' '))];
    each = box;
  }
  return [...section];
}

/** The nearest earlier sibling that is a heading, or a small box with one. */
const headingBefore = cachePerTask((element: Element): Element | null => {
  let sibling = element.previousElementSibling;
  for (let steps = 0; sibling && steps < MAX_HEADING_DISTANCE; steps++, sibling = sibling.previousElementSibling) {
    const heading = headingIn(sibling);
    if (heading?.checkVisibility()) return heading;
  }
  return null;
});

const headingIn = cachePerTask((box: Element): Element | null => {
  if (matchesSelector(box, HEADINGS)) return box;
  const heading = box.querySelector(HEADINGS);
  return heading && !isRow(box) && contentOf(box).texts.length <= MAX_HEADER_TEXTS ? heading : null;
});

function startsWith(box: Element, element: Element): boolean {
  const first =
    box.firstChild instanceof Text && !box.firstChild.data.trim() ? box.firstChild.nextSibling : box.firstChild;
  return first !== null && containsNode(first, element);
}
