import { refOf } from '../refs';
import { flatElements } from './flat-tree';
import { noticeSecrets } from './masking';

const MESSAGE_PATIENCE_MS = 300;

interface Announcement {
  window: MessageEventSource;
  origin: string;
  iframe?: Element;
}

const announcements = new Map<string, Announcement>();
let onAnnouncement: (() => void) | undefined;

/** Notes the frames that announce their document ids, and keeps those messages from the page's listeners. */
export function listenForFrames(): void {
  addEventListener('message', noteAnnouncement, { capture: true });
}

function noteAnnouncement(event: MessageEvent): void {
  const documentId: unknown = event.data?.batonDocument;
  if (typeof documentId !== 'string' || !event.isTrusted || !event.source) return;
  event.stopImmediatePropagation();
  if (!announcements.has(documentId)) announcements.set(documentId, { window: event.source, origin: event.origin });
  onAnnouncement?.();
}

export function isFrameElement(element: Element): boolean {
  return element instanceof HTMLIFrameElement || ['frame', 'object', 'embed'].includes(element.localName);
}

/** The iframe and the true origin of each child document that has announced itself, or is `expected` to. */
export async function iframesShowing(
  documentIds: string[],
  expected: string[],
): Promise<Record<string, { ref: string; origin: string }>> {
  // `document.open()` removes the window's listeners. Adding the same one twice does nothing.
  listenForFrames();
  noticeSecrets();
  await arrivalOf(expected);
  const iframes: Record<string, { ref: string; origin: string }> = {};
  let elements: Element[] | undefined;
  for (const [documentId, announcement] of announcements) {
    if (!documentIds.includes(documentId)) {
      announcements.delete(documentId);
      continue;
    }
    if (!announcement.iframe) {
      elements ??= flatElements().filter(isFrameElement).toArray();
      announcement.iframe = elements.find((each) => (each as HTMLIFrameElement).contentWindow === announcement.window);
    }
    if (announcement.iframe) iframes[documentId] = { ref: refOf(announcement.iframe), origin: announcement.origin };
  }
  return iframes;
}

function arrivalOf(documentIds: string[]): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, MESSAGE_PATIENCE_MS);
    onAnnouncement = () => {
      if (!documentIds.every((id) => announcements.has(id))) return;
      clearTimeout(timer);
      resolve();
    };
    onAnnouncement();
  });
}
