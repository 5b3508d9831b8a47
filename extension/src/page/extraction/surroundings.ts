// Reads what the page says around a collection: its pager, its number of rows, and whether it is loading.
import { directionOf, isLoadingText, limitIn, pageNumbersIn, totalIn } from '../../common/extraction/paging-text';
import { hashOf } from '../../common/hash';
import { clip } from '../../common/outline-line';
import type { CollectionStatus } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors } from '../reading/flat-tree';
import { maskAndTidy, maskedData } from '../reading/masking';
import { nameOf } from '../reading/names';
import { isVisible } from '../reading/visibility';
import { refOf } from '../refs';
import { cellText, styleIfShown } from './cell-text';
import { type Collection, childrenOf, signatureOf } from './collection';
import { isSwitchedOff } from './next-control';
import { type PageLinks, pageLinksIn } from './page-links';
import { paneOf, topOf } from './panes';
import { TABLES, Table } from './table';

const MAX_LEVELS = 6;
const MAX_ELEMENTS = 3000;
const SAMPLED_ROWS = 30;
const CONTROLS = 'a[href], a[onclick], button, input[type=submit], input[type=button], [role=button], [role=link]';
const SPINNERS = '[aria-busy=true], [role=progressbar]:not([aria-valuenow]), [class*=spinner i], [class*=skeleton i]';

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
  const likely = written ?? totalInOwnTexts(around);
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
    total: likely === undefined ? declared : Math.max(likely, declared ?? 0),
    writtenTotal: written,
    limit: limitIn(text),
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

/** The numbered pager of a collection. */
export function pageLinksOf(collection: Collection): PageLinks {
  const around = shownElementsIn(scopeOf(collection.root), new Set(collection.lines().flat()));
  return pageLinksIn(around, around.filter(isEnabledControl));
}

/** Component libraries make a pager of list items, or of anchors without an address. */
function isEnabledControl(element: Element): boolean {
  const isControl =
    matchesSelector(element, CONTROLS) ||
    (matchesSelector(element, 'li, a') && getComputedStyle(element).cursor === 'pointer');
  return isControl && !isSwitchedOff(element);
}

function pagersIn(elements: Element[]): { later?: string; earlier?: string } {
  const controls = elements.filter(isEnabledControl);
  const named = Object.groupBy(controls, (control) => directionOfControl(control) ?? 'none');
  const links = pageLinksIn(elements, controls);
  // A pager with Previous but no Next is at its end, whatever its numbers show.
  const later = named.later?.[0] ?? links.later ?? (named.earlier ? undefined : links.maybeLater);
  const earlier = links.current === 1 ? undefined : (named.earlier?.[0] ?? links.earlier);
  const describe = (control?: Element) => control && `${describeElement(control)} [ref=${refOf(control)}]`;
  return { later: describe(later), earlier: describe(earlier) };
}

function directionOfControl(control: Element): 'later' | 'earlier' | undefined {
  const rel = control.getAttribute('rel') ?? '';
  if (/\bnext\b/.test(rel)) return 'later';
  if (/\bprev/.test(rel)) return 'earlier';
  const labels = [nameOf(control, 'button'), control.textContent.trim(), control.getAttribute('title') ?? ''];
  return labels.map(directionOf).find(Boolean);
}

/** A total such as "343 items" that shares its line with other text. In a control it would be the page size. */
function totalInOwnTexts(elements: Element[]): number | undefined {
  return elements
    .values()
    .filter((element) => !element.closest(`${CONTROLS}, select, textarea, [role=combobox]`))
    .flatMap((element) => element.childNodes)
    .map((node) => (node instanceof Text ? totalIn(maskAndTidy(maskedData(node))) : undefined))
    .find(Boolean);
}

function mayGrow(last: Element | undefined): boolean {
  const pane = last && paneOf(last, 'y');
  if (!last || !pane || pane.scrollHeight <= pane.clientHeight) return false;
  const below = topOf(pane) - pane.scrollTop + pane.scrollHeight - last.getBoundingClientRect().bottom;
  return below < pane.clientHeight * 1.5;
}
