import type { Line } from '../protocol/page-calls/reading';

// Formats the lines of an outline as text.

export function printLine(line: Line): string {
  return '  '.repeat(line.depth) + printNode(line);
}

/** Formats a line without its indentation. */
export function printNode(line: Line): string {
  return `- ${labelOf(line)}${line.ref ? ` [ref=${line.ref}]` : ''}${valueSuffixOf(line)}`;
}

/** Formats a line without its indentation, bullet and ref. */
export function describeLine(line: Line): string {
  return labelOf(line) + valueSuffixOf(line);
}

function labelOf({ role, name, states = [] }: Line): string {
  return `${role}${name ? ` ${JSON.stringify(name)}` : ''}${states.map((state) => ` [${state}]`).join('')}`;
}

function valueSuffixOf({ value }: Line): string {
  return value ? `: ${value}` : '';
}

/** For each line, the index of its parent, or -1. */
export function parentsOf(lines: readonly Line[]): number[] {
  const path: number[] = [];
  return lines.map(({ depth }, index) => {
    path[depth] = index;
    return path[depth - 1] ?? -1;
  });
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${splitText(text.slice(0, length + 1), length)[0]?.trimEnd()}…`;
}

/** Splits a text into pieces of at most `length`, after a space if one is near, and never inside a surrogate pair. */
export function splitText(text: string, length: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > length) {
    const piece = text.slice(start, start + length);
    const afterSpace = piece.lastIndexOf(' ') + 1;
    const end = afterSpace > length * 0.7 ? afterSpace : length - Number(/[\ud800-\udbff]$/.test(piece));
    pieces.push(piece.slice(0, end));
    start += end;
  }
  return [...pieces, text.slice(start)];
}
