import type { VALUE_CLASSES } from '../../protocol/messages';
import { canEcho } from './echoes';

export type ValueClass = (typeof VALUE_CLASSES)[number];

/** What the person has entered in one go. A later report with the same id replaces it, so no prefix is kept. */
export interface Entry {
  readonly id: string;
  readonly class: ValueClass;
  readonly values: string[];
  /** The edited field itself, as `fingerprintOf` writes it. */
  readonly fingerprint?: string;
}

const LONGEST_PIECE = 1000;
const SHORTEST_PIECE = 2;
const SHORTEST_DISTINCTIVE = 6;

/** A short number or word is on many pages by chance, so it counts only if the person entered it as a secret. */
export function isDistinctive(value: string): boolean {
  return (
    canEcho(value) && (value.length >= SHORTEST_DISTINCTIVE || (value.length > 3 && !/^(\d+|\p{L}+)$/u.test(value)))
  );
}

/** A page shows a long text paragraph by paragraph, so each line is a value of its own. */
export function piecesOf(value: string): string[] {
  return linesOf(value)
    .flatMap(cut)
    .filter((piece) => piece.length >= SHORTEST_PIECE);
}

/** The lines of an edited text that it did not have before. The others are the site's, and not the person's. */
export function linesAdded(before: string, after: string): string {
  const earlier = new Set(linesOf(before));
  return linesOf(after)
    .filter((line) => !earlier.has(line))
    .join('\n');
}

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).map((line) => line.trim());
}

/** At spaces where there are any, since only whole words are echoes. A longer run without one stays whole. */
function cut(line: string): string[] {
  const pieces = line.match(new RegExp(`\\S.{0,${LONGEST_PIECE}}(?=\\s|$)|\\S+`, 'gs')) ?? [];
  // The last piece may be too short to be looked for alone.
  return pieces.length > 1 ? [...pieces.slice(0, -2), pieces.slice(-2).join(' ')] : pieces;
}
