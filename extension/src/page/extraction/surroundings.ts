// Reads what the page says around a collection: its pager, its number of rows, and whether it is loading.
import { directionOf, isLoadingText, pageNumbersIn, totalIn } from '../../common/extraction/paging-text';
import { hashOf } from '../../common/hash';
import { clip } from '../../common/outline-line';
import type { CollectionStatus } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors } from '../reading/flat-tree';
import { nameOf } from '../reading/names';
import { isVisible } from '../reading/visibility';
import { refOf } from '../refs';
import { cellText, styleIfShown } from './cell-text';
import { type Collection, childrenOf, signatureOf } from './collection';
import { isSwitchedOff } from './next-control';
import { paneOf, topOf } from './panes';
import { TABLES, Table } from './table';

const MAX_LEVELS = 6;
const MAX_ELEMENTS = 3000;
const SAMPLED_ROWS = 30;
const CONTROLS = 'a[href], a[onclick], button, input[type=submit], input[type=button], [role=button], [role=link]';
const SPINNERS = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=skeleton i]';
const CURRENT = '[aria-current]:not([aria-current=false]), .active, .current, .selected';

export function statusOf(collection: Collection): CollectionStatus {
  const { root } = collection;
  const lines = collection.lines();
  const rows = new Set<Element>(lines.flat());
  const shown = lines.filter(([row]) => row.checkVisibility() || getComputedStyle(row).display === 'contents');
  const sample = [
    ...collection.read(shown.slice(0, SAMPLED_ROWS)),
    ...collection.read(shown.slice(SAMPLED_ROWS).slice(-SAMPLED_ROWS)),
  ];

  const scope = scopeOf(root);
  const around = shownElementsIn(scope, rows);
  const kept = new Set(around);
  const text = cellText(scope, (element) => !kept.has(element));
  const textLines = text.split('\n');
  const pages = pageNumbersIn(text.replace(/\n/g, ' '));
  const pageText = pages && `"Page ${pages.current} of ${pages.last}"`;
  const isLastPage = pages !== undefined && pages.current >= pages.last;
  const pagers = pagersIn(around);
  const declared = collection.declaredRows();
  const written = totalIn(text);
  return {
    fingerprint: hashOf(JSON.stringify([shown.length, shown[0]?.[0].ariaRowIndex, sample])),
    hasRows: shown.length > 0,
    isBusy:
      around.some((each) => matchesSelector(each, SPINNERS) && isVisible(each)) ||
      textLines.some((line) => /\w/.test(line) && isLoadingText(line)),
    showsError: textLines.some(
      (line) => /\b(error|failed|could not|couldn.t|went wrong|try again|retry)\b/i.test(line) && line.length < 120,
    ),
    mayGrow: mayGrow(shown.at(-1)?.[0]),
    total: written === undefined ? declared : Math.max(written, declared ?? 0),
    writtenTotal: written,
    isLastPage,
    later: isLastPage ? undefined : (pagers.later ?? pageText),
    earlier: pages?.current === 1 ? undefined : (pagers.earlier ?? pageText),
    footer: (collection instanceof Table && clip(collection.footerText(), 300)) || undefined,
  };
}

/** The largest near ancestor that holds no other collection of this kind, whose pager could be mistaken for its own. */
function scopeOf(root: Element): Element {
  const signature = signatureOf(root);
  const isOther = (each: Element) =>
    !each.contains(root) &&
    !root.contains(each) &&
    each.checkVisibility() &&
    (matchesSelector(each, TABLES)
      ? matchesSelector(root, TABLES) && each.querySelectorAll('tbody > tr, [role=row]').length > 2
      : root.classList.length > 0 && signatureOf(each) === signature);
  let scope = root;
  for (const ancestor of flatAncestors(root).drop(1).take(MAX_LEVELS)) {
    // Without a wrapper of its own, the collection has to share its parent.
    if (scope !== root && [...ancestor.querySelectorAll(`${TABLES}, ${root.localName}`)].some(isOther)) break;
    scope = ancestor;
    if (ancestor === document.body) break;
  }
  return scope;
}

function shownElementsIn(scope: Element, rows: Set<Element>): Element[] {
  const found: Element[] = [];
  const visit = (element: Element) => {
    if (rows.has(element) || found.length > MAX_ELEMENTS || !styleIfShown(element)) return;
    found.push(element);
    for (const child of childrenOf(element)) visit(child);
  };
  visit(scope);
  // A last row with a single control may be the pager.
  const last = [...rows].at(-1);
  const control = last?.querySelector(CONTROLS);
  if (control && control.textContent.trim() === last?.textContent.trim()) found.push(control);
  return found;
}

function pagersIn(elements: Element[]): { later?: string; earlier?: string } {
  const pagers: { later?: string; earlier?: string } = {};
  const numberOf = (element: Element) => Number(/^(?:page )?(\d+)$/i.exec(element.textContent.trim())?.[1]);
  const current = elements
    .filter((each) => matchesSelector(each, CURRENT))
    .map(numberOf)
    .find(Boolean);
  const controls = elements.filter((each) => matchesSelector(each, CONTROLS) && !isSwitchedOff(each));
  const describe = (control: Element) => `${describeElement(control)} [ref=${refOf(control)}]`;
  for (const control of controls) {
    const rel = control.getAttribute('rel') ?? '';
    const direction = /\bnext\b/.test(rel)
      ? 'later'
      : /\bprev/.test(rel)
        ? 'earlier'
        : (directionOf(nameOf(control, 'button')) ?? directionOf(control.textContent.trim()));
    if (direction) pagers[direction] ??= describe(control);
  }
  const numbered = controls.filter(numberOf);
  const numbers = numbered.map(numberOf);
  // Where no page is marked, the current one is the number that is no link.
  const page = current ?? (numbers.includes(2) && !numbers.includes(1) ? 1 : undefined);
  const [later, earlier] = [1, -1].map((step) => page && numbered.find((each) => numberOf(each) === page + step));
  if (later) pagers.later ??= describe(later);
  if (earlier) pagers.earlier ??= describe(earlier);
  return current === 1 ? { later: pagers.later } : pagers;
}

function mayGrow(last: Element | undefined): boolean {
  const pane = last && paneOf(last, 'y');
  if (!last || !pane || pane.scrollHeight <= pane.clientHeight) return false;
  const below = topOf(pane) - pane.scrollTop + pane.scrollHeight - last.getBoundingClientRect().bottom;
  return below < pane.clientHeight * 1.5;
}
