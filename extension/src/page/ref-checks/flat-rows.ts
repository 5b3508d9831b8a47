// Finds rows in a CSS grid that has no row elements: its cells are siblings, and each row ends with the same button.
import type { ListedRow, Row } from '../../common/ref-checks/rows';
import { childElements } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { contentOf } from './row-content';

/** The row of an element that is one of several controls with the same text: the cells since the previous one. */
export function flatRowOf(element: Element): ListedRow | undefined {
  const isWrapped = element.parentElement?.childNodes.length === 1;
  const cell = isWrapped ? element.parentElement : element;
  const parent = cell?.parentElement;
  if (!cell || !parent || parent.childElementCount < 4 || parent.localName === 'tr') return undefined;
  return rowsIn(parent).get(cell);
}

const rowsIn = cachePerTask((parent: Element): Map<Element, ListedRow> => {
  const cells = childElements(parent).map((element) => ({ element, content: contentOf(element) }));
  const rows = new Map<Element, ListedRow>();
  const repeated = Map.groupBy(cells.keys(), (index) => {
    const { element, content } = cells[index] as (typeof cells)[number];
    const isControl = element.localName === 'a' || (content.captions.length > 0 && content.texts.length === 0);
    return isControl ? [...content.texts, ...content.captions].join() : undefined;
  });
  for (const [words, indexes] of repeated) {
    const [first = 0, second = 0] = indexes;
    if (words === undefined || second - first < 2) continue;
    const list = indexes.map((end): Row => {
      const before = cells.slice(Math.max(end - (second - first) + 1, 0), end).map(({ content }) => content);
      return {
        texts: before.flatMap(({ texts }) => texts),
        values: before.flatMap(({ values }) => values),
        captions: [],
        key: '',
      };
    });
    for (const [i, row] of list.entries()) rows.set(cells[indexes[i] ?? 0]?.element ?? parent, { row, list });
  }
  return rows;
});
