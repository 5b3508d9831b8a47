import type { FramePlace, IframeSurvey } from '../../protocol/page-calls/reading';
import { refOf } from '../refs';
import { deepQuery } from '../secrets/controls';
import { collectSecrets } from './masking';
import { isVisible } from './visibility';

// Matches the documents that the worker knows to the iframe elements that show them.

const FRAME_TAGS = ['iframe', 'frame', 'object', 'embed'];

type FrameElement = HTMLIFrameElement & { batonDocument?: string };

/** The latest document of each iframe element. */
const placeByIframe = new WeakMap<Element, FramePlace>();
let framesAtLastSurvey: (Window | undefined)[] = [];

export function isFrameElement(element: Element): boolean {
  return FRAME_TAGS.includes(element.localName);
}

/** @param places the frame documents that the worker has located since the last survey */
export function surveyIframes(places: FramePlace[]): IframeSurvey {
  const elements = deepQuery(document, FRAME_TAGS.join()) as FrameElement[];
  if (elements.length > 0 || window !== parent) collectSecrets();
  const frames = framesIn(window);
  for (const place of places) assign(place, elements, frames);
  framesAtLastSurvey = frames;

  const iframes: IframeSurvey['iframes'] = {};
  for (const iframe of elements) {
    const place = placeByIframe.get(iframe);
    if (place) iframes[place.documentId] = { ref: refOf(iframe), origin: place.origin, isShown: isVisible(iframe) };
  }
  return { iframes, hasBlobs: elements.some((each) => (each.contentDocument?.URL ?? each.src)?.startsWith('blob:')) };
}

function assign(place: FramePlace, elements: FrameElement[], frames: (Window | undefined)[]): void {
  const marked = elements.find((element) => element.batonDocument === place.documentId);
  const index = place.path.at(-1) ?? -1;
  if (marked) placeByIframe.set(marked, place);
  else if (index < 0) {
    for (const element of elements) {
      element.addEventListener(place.documentId, () => placeByIframe.set(element, place), { once: true });
    }
  } else if (String(place.path.slice(0, -1)) === String(pathOf(window))) {
    // If frames were added or removed while the child was queried, its index may now belong to another frame.
    const frame = frames[index] === framesAtLastSurvey[index] ? frames[index] : undefined;
    const element = frame && elements.find(({ contentWindow }) => contentWindow === frame);
    if (element) placeByIframe.set(element, place);
  }
}

function framesIn(parent: Window): (Window | undefined)[] {
  return Array.from({ length: parent.length }, (_, index) => parent[index]);
}

function pathOf(frame: Window): number[] {
  return frame === frame.parent ? [] : [...pathOf(frame.parent), framesIn(frame.parent).indexOf(frame)];
}
