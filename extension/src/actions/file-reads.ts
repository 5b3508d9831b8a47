import type { PageDocument } from '../documents';

/**
 * Prepares the page's own world to report the first time that a script reads a file input's `files`.
 * Resolves to the name of the events by which an input is offered and its reading is reported.
 */
export async function watchFileReads({ tabId, documentId }: PageDocument): Promise<string> {
  const channel = crypto.randomUUID();
  await chrome.scripting
    .executeScript({
      target: { tabId, documentIds: [documentId] },
      world: 'MAIN',
      injectImmediately: true,
      func: watchInPage,
      args: [channel],
    })
    .catch(() => {}); // An input that is not watched counts as read.
  return channel;
}

/** Chrome sends this function to the page as text, so it can use nothing from this module. */
function watchInPage(channel: string): void {
  const watch = (event: Event) => {
    const [input] = event.composedPath();
    if (!(input instanceof HTMLInputElement)) return;
    event.preventDefault();
    const report = () => {
      Reflect.deleteProperty(input, 'files');
      input.dispatchEvent(new Event(`${channel}:read`));
    };
    Object.defineProperty(input, 'files', {
      configurable: true,
      get() {
        report();
        return input.files;
      },
      set(files) {
        report();
        input.files = files;
      },
    });
  };
  addEventListener(channel, watch, { capture: true, once: true });
}
