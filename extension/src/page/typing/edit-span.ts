// Decides which part of a text an edit replaces. No answer depends on what a mask hides.

import { MASK, MASKED_NOT_SEARCHED } from '../../common/secrets/mask';
import type { Span } from '../../common/secrets/spans';
import { CommandError } from '../../protocol/failure';
import type { TextEdit } from '../../protocol/page-calls/typing';

type Mask = (text: string) => string;

const MAX_LISTED_LINES = 10;

/**
 * The span to type over. A value is masked only while it is whole and stands alone, so a line with a mask is never
 * edited.
 *
 * @param subject the field's description, for errors
 */
export function spanToEdit(
  subject: string,
  text: string,
  selection: Span,
  { at, replace }: TextEdit,
  mask: Mask,
): Span {
  const shown = mask(text);
  const edge = at === 'start' ? 0 : text.length;
  if (replace !== undefined) requireOneOccurrence(subject, shown, replace);
  const candidates = replace !== undefined ? occurrences(text, replace) : [at ? { start: edge, end: edge } : selection];
  const span = candidates.find((each) => shown === text || isOnUnmaskedLines(text, shown, each, mask));
  if (span) return span;
  throw new CommandError(
    'not_actionable',
    `${subject} has masked text on that line, which keys may not edit. Replace its whole value with browser_fill.`,
  );
}

/** No error repeats `replace`: masking it on the way out would confirm a guess at a secret. */
function requireOneOccurrence(subject: string, shown: string, replace: string): void {
  const found = occurrences(shown, replace);
  if (found.length === 1) return;
  if (found.length === 0) {
    const masked = shown.includes(MASK) ? ` ${MASKED_NOT_SEARCHED}` : '';
    throw new CommandError(
      'invalid_argument',
      `${subject} does not contain the text in replace, which must match in case and spacing. Nothing was changed.${masked}`,
    );
  }
  const lines = new Set(found.slice(0, MAX_LISTED_LINES).map(({ start }) => shown.slice(0, start).split('\n').length));
  const where = `${lines.size > 1 ? 'lines' : 'line'} ${[...lines].join(', ')}${found.length > MAX_LISTED_LINES ? ', …' : ''}`;
  throw new CommandError(
    'invalid_argument',
    `${subject} contains the text in replace ${found.length} times (${where}). Nothing was changed. Add text from around the one that you mean.`,
  );
}

/** Includes occurrences that overlap. */
function occurrences(text: string, part: string): Span[] {
  const found: Span[] = [];
  for (let start = text.indexOf(part); start >= 0 && part !== ''; start = text.indexOf(part, start + 1))
    found.push({ start, end: start + part.length });
  return found;
}

function isOnUnmaskedLines(text: string, shown: string, { start, end }: Span, mask: Mask): boolean {
  const from = text.slice(0, start).lastIndexOf('\n') + 1;
  const to = `${text}\n`.indexOf('\n', end);
  const lines = mask(text.slice(from, to));
  if (lines.split(MASK).length > text.slice(from, to).split(MASK).length) return false;
  // An echo may run over several lines, none of which is masked by itself.
  return mask(text.slice(0, from)) + lines + mask(text.slice(to)) === shown;
}
