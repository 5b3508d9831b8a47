/** Spreadsheets also accept the full-width forms, and skip leading white space. */
const FORMULA_START = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NEGATIVE_NUMBER = /^-(?:\p{Sc} ?)?(?:\d+(?:[.,']\d+| \d{3})*|[.,]\d+)(?:[eE][+-]?\d+)?(?: ?[%\p{Sc}])?$/u;

/** Writes RFC 4180 CSV. A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: readonly (readonly string[])[]): string {
  // Readers skip an empty line.
  return rows.map((row) => `${row.map(toField).join(',') || '""'}\r\n`).join('');
}

function toField(cell: string): string {
  const text = FORMULA_START.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
  // Where the list separator is a semicolon or a tab, an unquoted one would start a cell that is not escaped.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
