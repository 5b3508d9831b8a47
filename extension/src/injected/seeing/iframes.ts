import { refOf } from '../refs';
import { deepQuery } from '../secrets/controls';
import { noticeSecrets } from './masking';
import { isVisible } from './visibility';

const FRAME_TAGS = ['iframe', 'frame', 'object', 'embed'];
const MESSAGE_PATIENCE_MS = 300;

interface Announcement {
  source: MessageEventSource;
  origin: string;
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
  // An iframe keeps its window as it navigates, and only its latest document is of use.
  for (const [earlier, { source }] of announcements) {
    if (source === event.source) announcements.delete(earlier);
  }
  if (!announcements.has(documentId)) announcements.set(documentId, { source: event.source, origin: event.origin });
  onAnnouncement?.();
}

export function isFrameElement(element: Element): boolean {
  return FRAME_TAGS.includes(element.localName);
}

export interface IframeSurvey {
  /** By document id: the iframe and the true origin of each child that has announced itself. */
  iframes: Record<string, { ref: string; origin: string; shown: boolean }>;
  hasBlobs: boolean;
}

/** Waits a moment for the announcements of the `expected` documents, which may come from another process. */
export async function surveyIframes(expected: string[]): Promise<IframeSurvey> {
  // `document.open()` removes the window's listeners. Adding the same one twice does nothing.
  listenForFrames();
  await arrivalOf(expected);
  const elements = deepQuery(document, FRAME_TAGS.join()) as HTMLIFrameElement[];
  if (elements.length > 0 || window !== parent) noticeSecrets();
  const iframes: IframeSurvey['iframes'] = {};
  for (const [documentId, { source, origin }] of announcements) {
    const iframe = elements.find((element) => element.contentWindow === source);
    if (iframe) iframes[documentId] = { ref: refOf(iframe), origin, shown: isVisible(iframe) };
    else announcements.delete(documentId);
  }
  return { iframes, hasBlobs: elements.some((each) => (each.contentDocument?.URL ?? each.src)?.startsWith('blob:')) };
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
