import type { VALUE_CLASSES } from '../../protocol/messages';
import { canEcho } from './echoes';

// The vault's entries, and how text that the person entered is split into values to mask.

/**
 * Where a value is masked outside its own field: a secret on every site, a private value on the sites of its hold,
 * and an ordinary value nowhere. None is stored in a recipe.
 */
export type ValueClass = (typeof VALUE_CLASSES)[number];

/** One input of the person. A later report with the same id replaces the entry, so prefixes are not kept. */
export interface Entry {
  readonly id: string;
  readonly class: ValueClass;
  readonly values: string[];
  /** Identifies the edited field. See `fingerprintOf`. */
  readonly fingerprint?: string;
}

const MAX_PIECE_LENGTH = 1000;
const MIN_PIECE_LENGTH = 2;
const MIN_DISTINCTIVE_LENGTH = 6;

/**
 * Whether a value is unlikely to occur on a page by chance. A short number or word is masked only if the person entered
 * it as a secret.
 */
export function isDistinctive(value: string): boolean {
  return (
    canEcho(value) && (value.length >= MIN_DISTINCTIVE_LENGTH || (value.length > 3 && !/^(\d+|\p{L}+)$/u.test(value)))
  );
}

/** Splits a text into values. Each line is a separate value, since a page shows a long text paragraph by paragraph. */
export function splitIntoValues(value: string): string[] {
  return linesOf(value)
    .flatMap(splitLongLine)
    .filter((piece) => piece.length >= MIN_PIECE_LENGTH);
}

/** The lines that an edit added. The other lines came from the site, not from the person. */
export function linesAdded(before: string, after: string): string {
  const earlier = new Set(linesOf(before));
  return linesOf(after)
    .filter((line) => !earlier.has(line))
    .join('\n');
}

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/).map((line) => line.trim());
}

/** Splits a long line at spaces, since only whole words count as echoes. A longer run without a space stays whole. */
function splitLongLine(line: string): string[] {
  const pieces = line.match(new RegExp(`\\S.{0,${MAX_PIECE_LENGTH}}(?=\\s|$)|\\S+`, 'gs')) ?? [];
  // Joins the last two pieces, since the last may be too short to search for.
  return pieces.length > 1 ? [...pieces.slice(0, -2), pieces.slice(-2).join(' ')] : pieces;
}
