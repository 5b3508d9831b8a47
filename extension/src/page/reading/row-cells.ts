import { markHidden } from './hidden-text';
import { maskAndTidy } from './masking';
import { type OutlineNode, SiblingCollector } from './outline-tree';

/** Marks the start of each cell in a row's text, until the text is tidied. */
const CELL_MARKER = '\u001f';
const MAX_COLUMN_SPAN = 50;

/** Collects a row's children. All text between two controls is one run, in which every cell keeps its column. */
export class RowCells extends SiblingCollector {
  private hasOpenCell = false;
  private column = 0;
  /** The column of each node added so far. */
  private readonly columnsOfNodes: number[] = [];

  /** @param spans for each column, how many more rows a cell of an earlier row covers */
  constructor(private readonly spans: number[]) {
    super();
  }

  /** A cell within a cell takes no column of its own. */
  get isInCell(): boolean {
    return this.hasOpenCell;
  }

  /** Adds a whole cell of one column and one row. */
  addTextCell(text: string, inView: boolean, isHidden: boolean): void {
    this.nextColumn();
    this.addText(` ${text} `, inView, isHidden);
  }

  beginCell(): void {
    this.hasOpenCell = true;
    this.nextColumn();
  }

  private nextColumn(): void {
    do this.run += CELL_MARKER;
    while ((this.spans[this.column++] ?? 0) > 0);
  }

  /** The further columns of a wide cell count as empty ones. */
  endCell(cell: Element): void {
    this.hasOpenCell = false;
    const isNative = cell instanceof HTMLTableCellElement;
    const width = Math.min(isNative ? cell.colSpan : Number(cell.ariaColSpan) || 1, MAX_COLUMN_SPAN);
    const height = isNative ? cell.rowSpan : 1;
    for (let i = 0; i < width && height > 1; i++) this.spans[this.column - 1 + i] = height;
    this.run += CELL_MARKER.repeat(width - 1);
    this.column += width - 1;
  }

  override addText(text: string, inView: boolean, isHidden = false): void {
    const plain = text.replaceAll(CELL_MARKER, ' ');
    super.addText(isHidden ? markHidden(plain) : plain, inView);
  }

  /**
   * Adds a `column=` state where the bars do not show a node's column: after an empty cell, or one with several nodes.
   */
  override add(node: OutlineNode): void {
    const cells = this.run.split(CELL_MARKER);
    const followsEmptyCell = cells.length > 2 && cells.at(-2)?.trim() === '';
    const [beforeLast, last] = this.columnsOfNodes.slice(-2);
    const followsMultiNodeCell =
      last !== undefined && last === beforeLast && last !== this.column && cells.join('').trim() === '';
    this.columnsOfNodes.push(this.column);
    if (followsEmptyCell || followsMultiNodeCell) node.states = [...(node.states ?? []), `column=${this.column}`];
    super.add(node);
  }

  override breakText(): void {
    this.run += ' ';
  }

  override finish(): OutlineNode[] {
    for (const [column, rows] of this.spans.entries()) this.spans[column] = rows ? rows - 1 : 0;
    return super.finish();
  }

  protected override textOfRun(): string {
    const cells = maskAndTidy(this.run)
      .split(CELL_MARKER)
      .map((cell) => escapeBars(cell.trim()));
    // The text before the first marker is the rest of a control's cell.
    return cells.slice(cells[0] ? 0 : 1, cells.findLastIndex(Boolean) + 1).join(' | ');
  }
}

/** For a text that is printed between bars. */
export function escapeBars(text: string): string {
  return text.replace(/[\\|]/g, '\\$&');
}
