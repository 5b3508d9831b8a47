// Finds the collections in a document, and finds one again after the page has replaced it.
import { clip } from '../../common/outline-line';
import type { Candidate, CollectionMark, FieldKinds, ItemRule } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { flatAncestors, flatContains, flatElements } from '../reading/flat-tree';
import { explicitNameOf } from '../reading/names';
import { isModal, isVisible, styleIfDrawn } from '../reading/visibility';
import { elementOf, refOf, refStatus } from '../refs';
import { type Collection, childrenOf, signatureOf } from './collection';
import { itemRuleOf, List } from './list';
import { paneOf } from './panes';
import { isRow, TABLES, Table } from './table';

const NAVIGATION =
  'nav, aside, body > header, body > footer, select, svg, .pagination, .pager, ul[class*=pagination i], ul[class*=pager i], [role=navigation], [role=banner], [role=contentinfo], [role=complementary], [role=menu], [role=menubar], [role=tablist], [role=toolbar]';
/** The parts of a date or a time are alike, but are no list. */
const SEGMENTED_FIELDS = ':has(> [role=spinbutton] ~ [role=spinbutton])';
const ENTRY_FIELDS =
  'select, textarea, input:not([type=checkbox], [type=radio], [type=hidden], [type=submit], [type=button])';
const MIN_ITEMS = 3;
const SAMPLED_ROWS = 8;
const MAX_CANDIDATES = 8;
const MAX_COUNTED_COLUMNS = 6;
const TABLE_WEIGHT = 3;
const MAIN_WEIGHT = 3;

interface Found {
  readonly root: Element;
  readonly items?: ItemRule;
}

export function collectionAt({ root, items }: Found, fieldKinds?: FieldKinds): Collection {
  return items ? new List(root, items, fieldKinds) : new Table(root);
}

export function findCollections(ref?: string): Candidate[] {
  const rated = (
    ref === undefined
      ? collectionsIn(document.querySelector('dialog:modal') ?? document.documentElement, MIN_ITEMS)
      : collectionsAt(elementOf(ref))
  ).map(rate);
  const usable = rated.filter(({ score }) => score > 0 || ref !== undefined).sort((a, b) => b.score - a.score);
  // Sections that only hold a larger collection are not one themselves, and neither are the parts of an item.
  const kept: typeof usable = [];
  for (const each of usable) {
    const isNested = kept.some(({ root }) => flatContains(root, each.root) || flatContains(each.root, root));
    if (!isNested && kept.length < MAX_CANDIDATES) kept.push(each);
  }
  return kept.map(({ score, description, ...found }) => ({
    mark: markOf(found),
    score,
    description,
    isOnCanvas: isOnCanvas(found.root),
  }));
}

function collectionsAt(element: Element): Found[] {
  const isPart =
    isRow(element) ||
    matchesSelector(element, 'thead, tbody, td, th, caption, [role=rowgroup], [role$=cell], [role=columnheader]');
  const table = flatAncestors(element)
    .take(isPart ? Infinity : 1)
    .find((each) => matchesSelector(each, TABLES));
  if (table) return [{ root: table }];
  const isList = matchesSelector(element, 'ul, ol, [role=list], [role=listbox], [role=feed]');
  const items = isList && itemRuleOf(element, 1);
  if (items) return [{ root: element, items }];
  return collectionsIn(element, 2);
}

function collectionsIn(scope: Element, atLeast: number): Found[] {
  const found: Found[] = [];
  const visit = (element: Element) => {
    if (!styleIfDrawn(element) || (element !== scope && matchesSelector(element, NAVIGATION))) return;
    if (element.localName === 'canvas') {
      // The fallback content shows that the canvas is a grid. It cannot be read, but no other list may stand in for it.
      if (isVisible(element)) found.push(...[...element.querySelectorAll(TABLES)].map((root) => ({ root })));
      return;
    }
    const isTable = matchesSelector(element, TABLES);
    const items = isTable ? undefined : itemRuleOf(element, atLeast);
    if (items && matchesSelector(element, SEGMENTED_FIELDS)) return;
    if ((isTable || items) && isVisible(element)) found.push({ root: element, items });
    // Only a table that lays out the page has a collection in one of its cells.
    if (isTable && new Table(element).lines().length > SAMPLED_ROWS) return;
    for (const child of childrenOf(element).slice(0, items ? 4 * SAMPLED_ROWS : undefined)) visit(child);
  };
  visit(scope);
  return found;
}

/** Scores a collection by the number of its cells. Tables count more, and prose and bare links less. */
function rate(found: Found) {
  const collection = collectionAt(found);
  const { root, items } = found;
  if (isOnCanvas(root)) {
    const count = Math.max(collection.declaredRows() ?? 0, collection.lines().length);
    return {
      ...found,
      score: count * MAX_COUNTED_COLUMNS * TABLE_WEIGHT,
      description: 'a grid on a canvas, which cannot be read',
    };
  }
  const lines = collection.lines().filter(([row]) => row.checkVisibility() || isVisible(row));
  const rows = collection.read(lines.slice(0, SAMPLED_ROWS)).flatMap((row) => {
    const texts = Object.entries(row ?? {}).flatMap(([key, text]) => (key !== 'link' && text) || []);
    return texts.length > 0 ? [texts] : [];
  });
  const names = collection.columns().flatMap(({ name }) => name || []);
  const width = rows.flat().length / Math.max(rows.length, 1);
  // The items of a list share their fields, and the sections of a page do not.
  const likeness = items ? Math.min(1, (1.5 * width) / Math.max(collection.columns().length, 1)) : 1;
  const holdsTable =
    lines.slice(0, SAMPLED_ROWS).some(([row]) => row.querySelector(TABLES)) && (items || names.length === 0);
  const pane = lines[0] && paneOf(lines[0][0], 'y');
  const screens =
    pane && pane !== document.scrollingElement && lines.length < 100
      ? Math.min(pane.scrollHeight / pane.clientHeight, 3)
      : 1;
  const weight =
    (items ? (items.tag === 'p' ? 0.1 : 1) : TABLE_WEIGHT) *
    (holdsTable ? 0.05 : 1) *
    (root.closest('main, [role=main]') ? MAIN_WEIGHT : 1) *
    (flatAncestors(root).some(isModal) ? 100 : 1);
  const count = Math.max(lines.length * screens, collection.declaredRows() ?? 0);
  const isEmptyTable = !items && rows.length === 0 && names.length > 0;
  // A search without results leaves its table empty, and a menu beside it must not be taken for the results.
  const cells = isEmptyTable
    ? Math.min(names.length, MAX_COUNTED_COLUMNS)
    : count * Math.min(width, MAX_COUNTED_COLUMNS) * likeness;
  const isFormLayout = !items && names.length === 0 && lines.every(([row]) => row.querySelector(ENTRY_FIELDS));
  const score = isFormLayout ? 0 : cells * weight;
  const name = explicitNameOf(root);
  const sample = clip((items || names.length === 0 ? (rows[0] ?? []) : names).join(', '), 80);
  const kind = `${items ? 'list' : 'table'}${name ? ` ${JSON.stringify(clip(name, 60))}` : ''}`;
  return {
    ...found,
    score,
    description: `${kind} [ref=${refOf(root)}], ${lines.length} rows drawn: ${JSON.stringify(sample)}`,
  };
}

const isOnCanvas = (root: Element) => root.closest('canvas') !== null;

function markOf({ root, items }: Found): CollectionMark {
  const [signature, path] = [signatureOf(root), pathOf(root)];
  const peers = visibleWith(signature).filter((each) => pathOf(each) === path);
  return { ref: refOf(root), signature, path, ordinal: peers.indexOf(root), count: peers.length, items };
}

export function rootOf(mark: CollectionMark): Element | undefined {
  const kept = refStatus(mark.ref) === 'present' ? elementOf(mark.ref) : undefined;
  if (kept?.checkVisibility()) return kept;
  const alike = visibleWith(mark.signature);
  const peers = alike.filter((each) => pathOf(each) === mark.path);
  if (peers.length === mark.count) return peers[mark.ordinal];
  const hasRows = (root: Element) => collectionAt({ root, items: mark.items }).lines().length > 0;
  const [only, other] = (peers.length > 0 ? peers : alike).filter(hasRows);
  return other || (mark.count > 1 && !mark.items?.className) ? undefined : only;
}

export function findCollectionAgain(mark: CollectionMark): CollectionMark | undefined {
  const root = rootOf(mark);
  if (!root) return undefined;
  return refStatus(mark.ref) === 'present' && elementOf(mark.ref) === root ? mark : { ...mark, ref: refOf(root) };
}

function visibleWith(signature: string): Element[] {
  const tag = signature.slice(0, signature.indexOf('#'));
  return [
    ...flatElements().filter(
      (each) => each.localName === tag && signatureOf(each) === signature && each.checkVisibility(),
    ),
  ];
}

function pathOf(element: Element): string {
  return [...flatAncestors(element).map(({ localName }) => localName)].join('<');
}
