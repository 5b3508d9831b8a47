import type { Item } from '../../protocol/wire';
import { childElements, matchesSelector } from '../dom';
import { isVisible } from '../reading/visibility';
import { locatorsOf, selectorOfKind, selectorWithin } from './locators';
import { shortTextsIn } from './traits';

// Describes the row of a list or a table that an element is in.

export const MENUS =
  'nav, header, footer, [role=navigation], [role=banner], [role=tablist], [role=menu], [role=menubar], [role=toolbar], .menu, .tabs, .navbar';
const ROWS = 'tr, li, dt, article, [role=row], [role=listitem]';
const ROW_CLASS = /(^|[\s_-])(results?|item|row|card|entry|hit)($|\s)/i;
const RESULT_CLASS = /(result|hit)($|\s)/i;
const FIELDS = 'input:not([type=checkbox], [type=hidden], [type=submit]), select, textarea';
const HEADINGS = ':is(h1, h2, h3, h4, h5, h6, header, [role=heading], [class*=title], [class*=header])';
const MAX_DEPTH = 6;
const MAX_TEXTS = 12;

/** The nearest row of the page's content around the element, or the element itself if it is one. */
export function rowOf(element: Element): Element | undefined {
  let depth = 0;
  for (let each: Element | null = element; each && !matchesSelector(each, 'body, main'); each = each.parentElement) {
    if (matchesSelector(each, MENUS) && !each.parentElement?.closest('tr, [role=row], article')) return undefined;
    if (isRow(each, depth++) && !isPartOfRow(each)) return each.closest(MENUS) ? undefined : each;
  }
  return undefined;
}

/** Without a list's markup, a row has a class that says so, or at least two siblings of its class. */
function isRow(element: Element, depth: number): boolean {
  // A term that is alone in its wrapper is a part of that row.
  if (element.localName === 'dt') return element.parentElement?.localName === 'dl';
  if (matchesSelector(element, ROWS)) return true;
  const classes = element.getAttribute('class') ?? '';
  if (depth > MAX_DEPTH || classes === '' || element.querySelector(FIELDS)) return false;
  return ROW_CLASS.test(classes)
    ? peersOf(element).length > 1 || RESULT_CLASS.test(classes)
    : depth > 0 && !element.closest('form') && depth <= 2 && peersOf(element).length > 2;
}

/** The actions of a table's row are often a list of their own. */
function isPartOfRow(element: Element): boolean {
  return (
    !matchesSelector(element, 'tr, [role=row]') &&
    element.parentElement?.closest('tbody > tr:not(:only-child), [role=row]') != null
  );
}

/** The element and its siblings of the same kind. Rows of a table's head do not count. */
function peersOf(row: Element): Element[] {
  return childElements(row.parentNode).filter((each) => matchesSelector(each, kindOf(row)));
}

function kindOf(row: Element): string {
  if (row.localName === 'tr') return 'tr:has(> td)';
  const shared = matchesSelector(row, ROWS) ? undefined : row.classList[0];
  return CSS.escape(row.localName) + (shared ? `.${CSS.escape(shared)}` : '');
}

export function itemOf(element: Element, isTextSkipped?: (node: Text) => boolean): Item | undefined {
  const row = rowOf(element);
  const inner = row && (row === element ? '' : selectorWithin(row, element));
  if (!row || inner === undefined) return undefined;
  return {
    rows: selectorOfRows(row),
    texts: shortTextsIn(row, MAX_TEXTS, isTextSkipped),
    inner,
    positions: positionsOf(row, inner),
  };
}

function selectorOfRows(row: Element): string {
  return selectorOfKind(row) + (matchesSelector(row, ROWS) ? '' : kindOf(row).replace(/^[^.]*/, ''));
}

/** One of several like sections that each begin with a heading, if the element is that section or its only list. */
export function sectionOf(element: Element): Item | undefined {
  const headingOf = (section: Element) => section.querySelector(`:scope > ${HEADINGS}:first-child`);
  const section = [element, element.parentElement].find((each) => each && headingOf(each));
  const heading = section && headingOf(section);
  if (!section || !heading || peersOf(section).filter(headingOf).length < 2) return undefined;
  if (section !== element && peersOf(element).length > 1) return undefined;
  const inner = section === element ? '' : selectorWithin(section, element);
  return inner === undefined ? undefined : { rows: selectorOfRows(section), texts: shortTextsIn(heading, 1), inner };
}

/** Positions count among the list's rows alone, so that a banner above the list does not shift them. */
function positionsOf(row: Element, inner: string): string[] {
  const [list] = row.parentElement ? locatorsOf(row.parentElement) : [];
  const peers = peersOf(row);
  const index = peers.indexOf(row);
  if (!list || list.startsWith('role=') || index < 0) return [];
  const at = (pseudo: string, number: number) => `${list} > :${pseudo}(${number} of ${kindOf(row)}) ${inner}`.trim();
  const isLast = index > 0 && peers.slice(index + 1).every((each) => !isVisible(each));
  return [at('nth-child', index + 1), ...(isLast ? [at('nth-last-child', peers.length - index)] : [])];
}
