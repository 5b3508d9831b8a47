import { parseLocator } from '../../common/locator';
import { prefixOf } from '../../common/ref-prefix';
import { CommandError } from '../../protocol/failure';
import type { Query } from '../../protocol/page-calls/reading';
import { refPrefixIn } from './engines';
import { type Frame, framesOf, grantedDocuments, tryInFrame, visibleDocuments } from './frames';
import type { PageAccess } from './page-access';
import type { PageDocument, Target } from './page-document';
import { topDocument } from './top';

const MAX_CANDIDATES = 8;

/** Nothing matches a locator, but a mask may hide part of its words. A right guess and a wrong one both get this. */
export class MayBeMasked extends CommandError {
  constructor(lines: string[]) {
    const listed = lines.slice(0, MAX_CANDIDATES).join('\n- ');
    super(
      'element_not_found',
      `Nothing on the page matches that locator, but a mask may hide some of its words. If you mean one of these, use its ref:\n- ${listed}`,
    );
  }
}

/**
 * The one element that a ref or a locator names, in any granted document of the page. No error
 * repeats the locator: masking it on the way out would confirm a guess at a secret.
 */
export async function locate(access: PageAccess, refOrLocator: string): Promise<Target> {
  const locator = parseLocator(refOrLocator);
  const top = await topDocument(access);
  return locator.kind === 'ref' ? locateRef(access, top, locator.ref) : locateQuery(access, top, locator);
}

async function locateRef(access: PageAccess, top: PageDocument, ref: string): Promise<Target> {
  // If the element was removed, the next call about it reports that.
  if (prefixOf(ref) === refPrefixIn(top.documentId)) return { document: top, ref };
  const status = await top.call('refStatus', ref);
  if (status === 'present') return { document: top, ref };
  const framed = status === 'foreign' ? grantedDocuments(await framesOf(access, top)) : [];
  const statuses = await Promise.all(
    framed.map((document) => tryInFrame(access, document, (frame) => frame.call('refStatus', ref))),
  );
  const document = framed[statuses.indexOf('present')];
  if (document) return { document, ref };
  const cause = [status, ...statuses].includes('removed')
    ? 'is no longer on the page'
    : 'is not from what this page shows now: it belongs to an earlier document or another page';
  throw new CommandError('stale_ref', `That ref's element ${cause}. Call browser_snapshot for current refs.`);
}

async function locateQuery(access: PageAccess, top: PageDocument, query: Query): Promise<Target> {
  const frames = await framesOf(access, top);
  const answers = await Promise.all(
    visibleDocuments(top, frames).map(async (document) => {
      const matches = await tryInFrame(access, document, (each) => each.call('match', query, MAX_CANDIDATES));
      return matches ? [{ document, ...matches }] : [];
    }),
  );
  const found = answers.flat().filter(({ count }) => count > 0);
  const bestRank = Math.min(...found.map(({ rank }) => rank));
  const best = found.filter(({ rank }) => rank === bestRank);
  const count = best.reduce((sum, matches) => sum + matches.count, 0);
  const candidates = best.flatMap(({ document, candidates }) => candidates.map((each) => ({ document, ...each })));

  const [first] = candidates;
  if (!first) {
    const similar = answers.flat().flatMap((matches) => matches.similar);
    const masked = answers.flat().flatMap((matches) => matches.masked);
    throw masked.length > 0 ? new MayBeMasked(masked) : notFound(similar, frames);
  }
  if (count > 1) {
    const listed = candidates.slice(0, MAX_CANDIDATES).map(({ line }) => `\n- ${line}`);
    const rest = count > listed.length ? `\n… and ${count - listed.length} more` : '';
    throw new CommandError(
      'ambiguous_ref',
      `That locator matches ${count} elements. Use the ref of the one that you mean:${listed.join('')}${rest}`,
    );
  }
  return { document: first.document, ref: first.ref };
}

function notFound(similar: string[], frames: Frame[]): CommandError {
  const hosts = new Set(frames.flatMap((frame) => (frame.kind === 'ungranted' ? [new URL(frame.site).host] : [])));
  const sentences = [
    'Nothing on the page matches that locator.',
    hosts.size > 0 && `Frames of ${[...hosts].join(', ')} were not searched, since they are not allowed.`,
    'Look with browser_snapshot (find narrows it), or use browser_wait_for if it is still to come.',
    similar.length > 0 && `Similar:\n- ${similar.slice(0, MAX_CANDIDATES).join('\n- ')}`,
  ];
  return new CommandError('element_not_found', sentences.filter(Boolean).join(' '));
}
