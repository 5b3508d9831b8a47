import { matchesSelector } from '../dom';
import { flatElements } from '../reading/flat-tree';
import { mask } from '../reading/masking';

// Sets the files of a file input.

/** The files that Baton gave to an input and that the page has not yet read or submitted. */
const unread = new WeakMap<HTMLInputElement, File[]>();

/**
 * Sets an input's files as a file chooser does, and returns a note if earlier files were replaced. Uses a DataTransfer,
 * since Chrome does not let a normally installed extension set files by path.
 *
 * @param readChannel the event name that `reportFileReads` listens for, if the input takes several files
 */
export function setFiles(input: HTMLInputElement, files: File[], readChannel?: string): string | undefined {
  const earlier = [...(input.files ?? [])];
  // Only unread files are kept: a page that has read a file may have queued or sent it, and would get it twice.
  const keepable = input.multiple ? (unread.get(input) ?? []) : [];
  const kept = earlier.filter((file) => keepable.includes(file) && !files.some(({ name }) => name === file.name));
  input.files = transferOf([...kept, ...files]).files;
  unread.delete(input);
  if (readChannel) trackUnreadFiles(input, readChannel);
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new Event('change', { bubbles: true }));

  const replaced = earlier.filter((file) => !kept.includes(file)).map(({ name }) => JSON.stringify(mask(name)));
  if (replaced.length === 0) return undefined;
  const advice = input.multiple
    ? 'Unless the page has kept or sent what it had, upload all together in files.'
    : 'It takes one file.';
  return `This upload replaced ${replaced.join(', ')} in the file input. ${advice}`;
}

export const isFileInput = (element: Element) => matchesSelector(element, 'input[type=file]');

/** Only the debugger knows which input opened a file chooser. Listens for the event that it sends from that input. */
export function listenForChooserInput(
  channel: string,
  signal: AbortSignal,
  onFound: (input: HTMLInputElement) => void,
): void {
  const isAnnouncer = (input: Element) => !input.dispatchEvent(new Event(`${channel}:which`, { cancelable: true }));
  const find = (event: Event) => {
    // For an input in a shadow root, `relatedTarget` is the host.
    const { relatedTarget } = event as MouseEvent;
    const input = relatedTarget instanceof Element && flatElements(relatedTarget).filter(isFileInput).find(isAnnouncer);
    if (input instanceof HTMLInputElement) onFound(input);
  };
  addEventListener(channel, find, { once: true, signal });
}

export function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

function trackUnreadFiles(input: HTMLInputElement, channel: string): void {
  const isWatched = !input.dispatchEvent(new Event(channel, { composed: true, cancelable: true }));
  if (!isWatched) return;
  unread.set(input, [...(input.files ?? [])]);
  const forget = () => unread.delete(input);
  input.addEventListener(`${channel}:read`, forget, { once: true });
  input.form?.addEventListener('formdata', forget, { once: true });
}
