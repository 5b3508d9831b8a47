import type { Column } from '../../protocol/page-calls/extraction';

/**
 * Adds the unknown columns of `found` to `known`, each after the column that it follows in `found`. The first `fixed`
 * columns keep their positions.
 */
export function mergeColumns(known: Column[], found: readonly Column[], fixed = 0): void {
  let position = 0;
  for (const column of found) {
    const index = known.findIndex(({ key }) => key === column.key);
    if (index < 0) {
      position = Math.max(position, fixed);
      known.splice(position++, 0, column);
    } else {
      if (!known[index]?.name) known[index] = column;
      position = index + 1;
    }
  }
}

/** A different name for each column. */
export function namesOf(columns: readonly Column[]): string[] {
  const names = new Set<string>();
  for (const [i, column] of columns.entries()) {
    const base = column.name || `Column ${i + 1}`;
    let name = base;
    for (let n = 2; names.has(name); n++) name = `${base} ${n}`;
    names.add(name);
  }
  return [...names];
}
