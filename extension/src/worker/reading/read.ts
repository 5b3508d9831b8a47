import { hashOf } from '../../common/hash';
import { splitText } from '../../common/outline-line';
import type { Markdown } from '../../protocol/page-calls/reading';
import type { PageView, Read } from '../../protocol/wire';
import { type Frame, tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import { topDocument } from '../documents/top';
import { anchorAt, indexOf, parseCursor, printCursor } from './cursor';
import { framePlaceholder, retryOnNavigation, scopeOf } from './scope';
import { contentBudget, estimateTokens } from './tokens';

const MAX_PIECE_LENGTH = 250;

/** Returns a page or element as Markdown, one token budget at a time. */
export function read(command: Read, access: PageAccess): Promise<PageView> {
  return retryOnNavigation(async () => {
    const top = await topDocument(access);
    const cursor = command.cursor ? parseCursor(command.cursor, 'read', top.documentId) : undefined;
    const withLinks = cursor ? !cursor.omitsLinks : command.links !== false;
    const { frames, target } = await scopeOf(access, top, (cursor ?? command).ref);
    const [urlAndTitle, own] = await Promise.all([
      top.call('urlAndTitle'),
      (target?.document ?? top).call('markdown', target?.ref, withLinks),
    ]);
    const whole = (await withFrames(access, own, frames, withLinks)) || '(There is no text here.)';

    const pieces = whole.split(/(?<=\n)/).flatMap((line) => splitText(line, MAX_PIECE_LENGTH));
    const start = cursor ? indexOf(cursor.from, pieces) : 0;
    const end = endWithin(pieces, start, contentBudget(urlAndTitle));
    const markdown = pieces.slice(start, end).join('').replace(/\n$/, '');
    if (end === pieces.length) return { pageId: access.pageId, ...urlAndTitle, markdown };
    const warning = endsInCode(pieces.slice(0, end)) ? ' If this is a field, a fill replaces the whole of it.' : '';
    const share = Math.ceil((pieces.slice(end).join('').length / whole.length) * 100);
    return {
      pageId: access.pageId,
      ...urlAndTitle,
      markdown: `${markdown}\n\n(${share}% of the text is still to come. Call browser_read with cursor.${warning})`,
      nextCursor: printCursor({
        tool: 'read',
        document: hashOf(top.documentId),
        from: anchorAt(end, pieces[end]),
        ref: target?.ref,
        omitsLinks: !withLinks,
      }),
    };
  });
}

async function withFrames(
  access: PageAccess,
  { text, iframes }: Markdown,
  frames: Frame[],
  withLinks: boolean,
): Promise<string> {
  const contents = await Promise.all(
    iframes.map(async ({ ref }) => {
      const frame = frames.find(({ element }) => element.ref === ref);
      const framed =
        frame?.kind === 'granted' &&
        (await tryInFrame(access, frame.document, (each) => each.call('markdown', undefined, withLinks)));
      return framed
        ? withFrames(access, framed, frames, withLinks)
        : `(iframe [ref=${ref}]: ${framePlaceholder(frame)})`;
    }),
  );
  return iframes.reduce((whole, { marker }, i) => whole.replace(marker, () => contents[i] ?? ''), text);
}

function endsInCode(pieces: string[]): boolean {
  return pieces.filter((piece) => piece.startsWith('```')).length % 2 === 1;
}

/** Ends with a whole line, unless that would leave half of the budget unused. */
function endWithin(pieces: string[], start: number, budget: number): number {
  let spent = 0;
  let lineEnd: number | undefined;
  for (let end = start; end < pieces.length; end++) {
    spent += estimateTokens(pieces[end] ?? '');
    if (spent > budget && end > start) return lineEnd ?? end;
    if (spent > budget / 2 && pieces[end]?.endsWith('\n')) lineEnd = end + 1;
  }
  return pieces.length;
}
