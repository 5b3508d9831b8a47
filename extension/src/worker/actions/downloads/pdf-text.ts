import { withoutInvisibleText } from '../../../common/invisible-characters';
import { maskText } from '../../../common/secrets/mask';
import type { PdfContent } from '../../../protocol/pdf';
import type { FileResult } from '../../../protocol/wire';
import { readPdf } from './pdf-reader';

const MAX_TEXT_BYTES = 12_000;
/** More is read than is shown, so that a secret at the cut is whole when it is masked. */
const MAX_READ_LENGTH = 2 * MAX_TEXT_BYTES;
const TIMEOUT_MS = 10_000;
/** Readers accept a header anywhere in this many bytes. */
const HEADER_BYTES = 1024;

const FAULTS = {
  encrypted: 'The PDF is encrypted with a password, so its text was not read.',
  damaged: 'The PDF is damaged, so its text was not read.',
  too_complex: "The PDF's text was not read: that took too much time or memory.",
};

type PdfText = Pick<FileResult, 'text' | 'note'>;

/** The masked text of a file if it is a PDF, with a note on what is missing. */
export async function pdfTextOf(
  file: Blob,
  mediaType: string,
  hidden: string[],
  remainingMs: number,
): Promise<PdfText> {
  const header = (await file.slice(0, HEADER_BYTES).text()).indexOf('%PDF-');
  if (header < 0) return mediaType === 'application/pdf' ? { note: FAULTS.damaged } : {};
  if (header > 0 && mediaType !== 'application/pdf') return {};
  const timeoutMs = Math.min(TIMEOUT_MS, remainingMs / 2);
  return describePdf(await readPdf({ file, maxLength: MAX_READ_LENGTH, timeoutMs }), hidden);
}

export function describePdf(content: PdfContent, hidden: string[]): PdfText {
  if (content.kind !== 'read') return { note: FAULTS[content.kind] };
  const { pages, pageCount } = content;
  const whole = withoutInvisibleText(pages.filter(Boolean).join('\n\n')).toWellFormed();
  if (!whole && pages.length < pageCount) return { note: FAULTS.too_complex };
  if (!whole) return { note: 'The PDF has no text layer that can be read. It may be a scan.' };
  const masked = maskText(whole, hidden);
  const text = masked.slice(0, new TextEncoder().encodeInto(masked, new Uint8Array(MAX_TEXT_BYTES)).read);
  const isCut = text !== masked || pages.length < pageCount || whole.length >= MAX_READ_LENGTH;
  const blank = pages.filter((page) => !page).length;
  const notes = [
    isCut &&
      `The text is cut: it is only the start of the PDF, which has ${pageCount} page${pageCount > 1 ? 's' : ''}.`,
    blank > 0 && `No text layer was found on ${blank} of the pages.`,
    masked !== whole && 'Secrets are masked in the text only. The file is as the site sent it.',
  ];
  return { text, note: notes.filter(Boolean).join(' ') || undefined };
}
