// Virtual grids keep their rows and cells in any DOM order, and with pinned columns they render each row in several
// pieces. `aria-rowindex` and `aria-colindex` give the order that a person sees.
import { cachePerTask } from '../secrets/cache-per-task';
import { flatChildren } from './flat-tree';

const GRIDS = 'table, [role=table], [role=grid], [role=treegrid]';

/** State for one traversal of a page. The first piece of a row that the traversal visits represents the whole row. */
export class GridOrder {
  readonly #joined = new Set<Element>();

  /** Whether this is a piece of a row whose cells were already visited. */
  wasJoined(element: Element): boolean {
    return this.#joined.has(element);
  }

  /** Sorts the children of a grid row, or of a container of rows, into visual order. Other children are unchanged. */
  arrange(element: Element, children: Node[]): Node[] {
    if (!isIndexedRow(element)) return children.some(isIndexedRow) ? sortedBy('aria-rowindex', children) : children;
    const pieces = piecesOf(element);
    if (!pieces) return sortedBy('aria-colindex', children);
    for (const piece of pieces) this.#joined.add(piece);
    return pieces.flatMap((piece) => sortedBy('aria-colindex', flatChildren(piece)));
  }
}

/** Checks the role too, since cells may also have `aria-rowindex`. */
function isIndexedRow(node: Node): boolean {
  return node instanceof Element && node.hasAttribute('aria-rowindex') && node.matches('tr, [role=row]');
}

function piecesOf(row: Element): Element[] | undefined {
  const grid = row.closest(GRIDS);
  const pieces = grid && splitRowsOf(grid).get(row.ariaRowIndex);
  return pieces?.includes(row) ? pieces : undefined;
}

/** Rows that share an index and also a column are copies, as in a frozen header, and are not joined. */
const splitRowsOf = cachePerTask((grid: Element) => {
  const rows = [...grid.querySelectorAll('[aria-rowindex]')]
    .filter((row) => isIndexedRow(row) && row.closest(GRIDS) === grid && row.checkVisibility())
    .map((row) => ({ row, columns: [...row.children].flatMap((cell) => Number(cell.ariaColIndex) || []) }))
    .filter(({ columns }) => columns.length > 0)
    .sort((a, b) => Math.min(...a.columns) - Math.min(...b.columns));
  const split = new Map<string | null, Element[]>();
  for (const [index, pieces] of Map.groupBy(rows, ({ row }) => row.ariaRowIndex)) {
    const columns = pieces.flatMap((piece) => piece.columns);
    if (pieces.length < 2 || new Set(columns).size < columns.length) continue;
    split.set(
      index,
      pieces.map(({ row }) => row),
    );
  }
  return split;
});

/** Elements in the normal flow are shown in the document's order, and their indexes may be out of date. */
function sortedBy(attribute: string, nodes: Node[]): Node[] {
  const first = nodes.find((node): node is Element => node instanceof Element && node.hasAttribute(attribute));
  if (!first || getComputedStyle(first).position !== 'absolute') return nodes;
  // A node without the attribute stays after the node before it.
  let index = 0;
  const indexed = nodes.map((node) => {
    index = (node instanceof Element && Number(node.getAttribute(attribute))) || index;
    return { node, index };
  });
  return indexed.sort((a, b) => a.index - b.index).map(({ node }) => node);
}
