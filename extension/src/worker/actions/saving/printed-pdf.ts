import { MASK, maskText, maskUrl } from '../../../common/secrets/mask';
import { withTimeout } from '../../../common/timeout';
import { type PageDocument, topDocument } from '../../documents';
import { framesOf, grantedDocuments, tryInFrame } from '../../documents/frames';
import { printToPdf } from '../../driver/print';
import { hiddenAt } from '../../state/vault';
import type { Action } from '../action';
import { readPdf } from '../downloads/pdf-reader';

const PRINT_TIMEOUT_MS = 20_000;
const MAX_CHECKED_LENGTH = 5_000_000;

type Printed = { file: Blob; notes: string[] } | { obstacle: string };

/** Prints the page with its secrets taken out, and then searches the PDF for them, whatever has put them there. */
export async function printedPdf({ access, tab }: Action): Promise<Printed> {
  const top = await topDocument(access);
  const frames = await framesOf(access, top);
  const all = [top, ...grantedDocuments(frames)];
  const covered: PageDocument[] = [];
  let file: Blob | undefined;
  try {
    // Children come first, since a parent hides each frame that does not cover itself.
    for (const document of all.toReversed()) {
      const open = covered.flatMap(({ parent }) =>
        parent?.document.documentId === document.documentId ? parent.ref : [],
      );
      await tryInFrame(access, document, async (each) => {
        await each.call('beginPrintCovers', open);
        covered.push(document);
      });
    }
    file = await withTimeout(printToPdf(tab), PRINT_TIMEOUT_MS).catch(() => undefined);
    if (!file) return { obstacle: 'the browser did not print it' };
    const ends = await Promise.all(
      covered.map((document) => tryInFrame(access, document, (each) => each.call('endPrintCovers'))),
    );
    if (ends.includes(undefined) || ends.includes('failed') || ends.at(-1) !== 'covered') {
      return { obstacle: 'the page changed while it was printed' };
    }
  } finally {
    for (const document of all) document.sendCleanUp('endPrintCovers');
  }

  const content = await readPdf({ file, maxLength: MAX_CHECKED_LENGTH, timeoutMs: access.remainingMs() * 0.6 });
  if (content.kind !== 'read' || content.pages.length < content.pageCount) {
    return { obstacle: 'its print could not be checked for secrets' };
  }
  const hidden = await hiddenAt(...all.flatMap(({ urls }) => urls));
  const text = content.pages.join('\n');
  const attributes = content.attributes.map((each) => each.replaceAll(encodeURIComponent(MASK), MASK));
  const isMasked = (each: string) => (/^https?:/.test(each) ? maskUrl : maskText)(each, hidden) === each;
  if (maskText(text, hidden) !== text || !attributes.every(isMasked)) return { obstacle: 'its print showed a secret' };
  const lacksFrame = frames.length >= covered.length;
  return { file, notes: lacksFrame ? ['Frames that you may not read, or that did not answer, are blank.'] : [] };
}
