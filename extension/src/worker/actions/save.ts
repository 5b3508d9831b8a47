import { maskTraces } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import { type FileResult, MAX_FILE_BYTES, type Save } from '../../protocol/wire';
import { topDocument } from '../documents';
import { retryOnNavigation } from '../reading/scope';
import { hiddenAt } from '../state/vault';
import type { Action } from './action';
import { pagePicture } from './saving/page-picture';
import { picturePdf } from './saving/picture-pdf';
import { printedPdf } from './saving/printed-pdf';

const MEDIA_TYPES = { pdf: 'application/pdf', png: 'image/png' };
const MAX_NAME_LENGTH = 80;

/** Sends the page to the relay as a PDF or a PNG, with secrets covered. */
export async function save(action: Action, { format, sink }: Save): Promise<FileResult> {
  const { access } = action;
  const make = () => retryOnNavigation(() => (format === 'pdf' ? asPdf(action) : asPng(action)));
  const { file, notes } = await action.awaitPage(make, access.remainingMs());
  if (file.size > MAX_FILE_BYTES) {
    throw new CommandError('too_large', `The file would be larger than ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
  }
  const name = await action.awaitPage(() => nameOf(action));
  await access.sendFile(sink, file);
  return { name: `${name}.${format}`, mediaType: MEDIA_TYPES[format], note: notes.join(' ') || undefined };
}

async function asPng({ access }: Action) {
  const { canvas, notes } = await pagePicture(access);
  return { file: await canvas.convertToBlob({ type: MEDIA_TYPES.png }), notes };
}

async function asPdf(action: Action) {
  const printed = await printedPdf(action);
  if ('file' in printed) return printed;
  const { canvas, notes } = await pagePicture(action.access);
  const fallback = `This PDF is a picture of the page, without a text layer, because ${printed.obstacle}.`;
  return { file: await picturePdf(canvas), notes: [fallback, ...notes] };
}

/** The words of the page's title. Dropping punctuation could turn a secret into something that is not masked. */
async function nameOf({ access }: Action): Promise<string> {
  const top = await topDocument(access);
  const { title } = await top.call('urlAndTitle');
  const words = maskTraces(title, await hiddenAt(...top.urls)).match(/[\p{L}\p{M}\p{N}]+(?:[.-][\p{L}\p{M}\p{N}]+)*/gu);
  return [...(words?.join(' ') ?? 'page')].slice(0, MAX_NAME_LENGTH).join('').trim();
}
