import { hashOf } from '../../common/hash';
import { CommandError } from '../../protocol/failure';

/** A place among a page's lines that can be found again after lines have come or gone before it. */
export interface Anchor {
  index: number;
  hash: number;
}

/** Where a long reply continues. It is self-contained, so it survives a worker restart. */
export interface Cursor {
  tool: 'snapshot' | 'read';
  /** A hash of the id of the top document. */
  document: number;
  from: Anchor;
  /** An outline that began in the middle wraps round to the top, and ends here. */
  until?: Anchor;
  ref?: string;
  find?: string;
  omitsLinks?: boolean;
}

const NUMBER = '([0-9a-z]{1,7})';
const FORM = new RegExp(
  `^([sr])${NUMBER}\\.${NUMBER}-${NUMBER}(?:\\.${NUMBER}-${NUMBER})?(?:_([a-z]+\\d+))?(\\.t)?(?:~(.+))?$`,
  's',
);

export function printCursor({ tool, document, from, until, ref, find, omitsLinks }: Cursor): string {
  const anchors = (until ? [from, until] : [from]).map(
    ({ index, hash }) => `.${index.toString(36)}-${hash.toString(36)}`,
  );
  // As code units in base 36, because a cursor that spelled the text would be masked when that is a secret.
  const sought = find?.split('').map((unit) => unit.charCodeAt(0).toString(36));
  return `${tool[0]}${document.toString(36)}${anchors.join('')}${ref ? `_${ref}` : ''}${omitsLinks ? '.t' : ''}${sought ? `~${sought.join('-')}` : ''}`;
}

export function parseCursor(text: string, tool: Cursor['tool'], documentId: string): Cursor {
  const [, letter, document, index, hash, untilIndex, untilHash, ref, textOnly, sought] = FORM.exec(text.trim()) ?? [];
  if (letter !== tool[0]) {
    throw new CommandError(
      'invalid_argument',
      `That is no cursor of browser_${tool}. Pass next_cursor as it was given, or leave cursor out to start again.`,
    );
  }
  if (numberOf(document) !== hashOf(documentId)) {
    throw new CommandError(
      'stale_ref',
      `That cursor is from a document that this page no longer shows. Call browser_${tool} without it.`,
    );
  }
  return {
    tool,
    document: numberOf(document),
    from: { index: numberOf(index), hash: numberOf(hash) },
    until: untilIndex ? { index: numberOf(untilIndex), hash: numberOf(untilHash) } : undefined,
    ref,
    ...(textOnly && { omitsLinks: true }),
    find: sought
      ?.split('-')
      .map((unit) => String.fromCharCode(numberOf(unit)))
      .join(''),
  };
}

export function anchorAt(index: number, text = ''): Anchor {
  return { index, hash: hashOf(text) };
}

/** The nearest line that still reads the same, or else the same position. */
export function indexOf({ index, hash }: Anchor, texts: readonly string[]): number {
  const start = Math.min(index, texts.length);
  for (let distance = 0; distance <= texts.length; distance++) {
    for (const at of [start + distance, start - distance]) {
      const text = texts[at];
      if (text !== undefined && hashOf(text) === hash) return at;
    }
  }
  return start;
}

function numberOf(digits = ''): number {
  return Number.parseInt(digits, 36);
}
