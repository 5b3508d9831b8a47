import { unescapedLayers } from '../../common/secrets/escapes';
import { MASK } from '../../common/secrets/mask';
import { RewrittenText } from '../../common/secrets/rewritten';
import { CommandError } from '../../protocol/failure';
import type { Command } from '../../protocol/wire';

const MAX_CHECKED_BYTES = 8 * 1024 * 1024;

/** Refuses a command that would give a site the mask in place of the text that it stands for. */
export function refuseMask(command: Command): void {
  if (command.type === 'fill') for (const { values } of command.fields) refuseIn('value', values);
  if (command.type === 'type_text') refuseIn('text', [command.text]);
  if (command.type === 'handle_dialog') refuseIn('answer', [command.promptText ?? '']);
  if (command.type === 'upload') refuseIn("file's name", [command.name]);
  if (command.type === 'upload_files')
    refuseIn(
      "file's name",
      command.files.map(({ name }) => name),
    );
  if (/^(open|prepare|navigate|download)$/.test(command.type) && 'url' in command && command.url) {
    const layers = unescapedLayers(new RewrittenText(command.url)).map(({ text }) => text);
    refuseIn('URL', layers, 'Click the link that leads there, or reload the page.');
  }
}

/** A text file that was downloaded may have had an echo masked. */
export async function refuseMaskInFile(file: Blob): Promise<void> {
  const text = file.size <= MAX_CHECKED_BYTES ? await file.text() : '';
  if (!text.includes('\0') && !text.startsWith('%PDF')) refuseIn('file', [text]);
}

function refuseIn(what: string, texts: string[], advice = 'Sending it would overwrite that text.'): void {
  if (!texts.some((text) => text.includes(MASK))) return;
  throw new CommandError(
    'invalid_argument',
    `The ${what} contains ${MASK}, which stands for text that is hidden from you. ${advice}`,
  );
}
