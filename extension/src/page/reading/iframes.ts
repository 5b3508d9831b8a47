import type { FramePlace, IframeSurvey } from '../../protocol/page-calls/reading';
import { refOf } from '../refs';
import { deepQuery } from '../secrets/controls';
import { noticeSecrets } from './masking';
import { isVisible } from './visibility';

const FRAME_TAGS = ['iframe', 'frame', 'object', 'embed'];

type FrameElement = HTMLIFrameElement & { batonDocument?: string };

/** An iframe keeps its window as it navigates, and only its latest document is of use. */
const shownBy = new WeakMap<Element, FramePlace>();
let framesAtLastSurvey: (Window | undefined)[] = [];

export function isFrameElement(element: Element): boolean {
  return FRAME_TAGS.includes(element.localName);
}

/** @param places those that were found since the last survey */
export function surveyIframes(places: FramePlace[]): IframeSurvey {
  const elements = deepQuery(document, FRAME_TAGS.join()) as FrameElement[];
  if (elements.length > 0 || window !== parent) noticeSecrets();
  const frames = framesIn(window);
  for (const place of places) assign(place, elements, frames);
  framesAtLastSurvey = frames;

  const iframes: IframeSurvey['iframes'] = {};
  for (const iframe of elements) {
    const place = shownBy.get(iframe);
    if (place) iframes[place.documentId] = { ref: refOf(iframe), origin: place.origin, shown: isVisible(iframe) };
  }
  return { iframes, hasBlobs: elements.some((each) => (each.contentDocument?.URL ?? each.src)?.startsWith('blob:')) };
}

function assign(place: FramePlace, elements: FrameElement[], frames: (Window | undefined)[]): void {
  const marked = elements.find((element) => element.batonDocument === place.documentId);
  const index = place.path.at(-1) ?? -1;
  if (marked) shownBy.set(marked, place);
  else if (index < 0) {
    for (const element of elements) {
      element.addEventListener(place.documentId, () => shownBy.set(element, place), { once: true });
    }
  } else if (String(place.path.slice(0, -1)) === String(pathOf(window))) {
    // If frames came or went while the child was asked, its index may be another's by now.
    const frame = frames[index] === framesAtLastSurvey[index] ? frames[index] : undefined;
    const element = frame && elements.find(({ contentWindow }) => contentWindow === frame);
    if (element) shownBy.set(element, place);
  }
}

function framesIn(parent: Window): (Window | undefined)[] {
  return Array.from({ length: parent.length }, (_, index) => parent[index]);
}

function pathOf(frame: Window): number[] {
  return frame === frame.parent ? [] : [...pathOf(frame.parent), framesIn(frame.parent).indexOf(frame)];
}
