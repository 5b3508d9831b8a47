// What an action changed of a document that no outline shows.
import type { PictureChange } from '../../protocol/page-calls/actions';
import { isBanner } from '../banner/shared-host';

/** Beyond so many changes, which of them were undone is not worked out. */
const MOST_RECORDS = 5000;
const MOST_CANVASES = 6;
/** Canvases are compared at this size at most. A thin line still changes a pixel. */
const SAMPLE_SIDE = 256;
const STYLING = /^(style|class|src|srcset)$/;

let records: MutationRecord[] = [];
let canvases = new Map<HTMLCanvasElement, number | undefined>();

/** Notes the canvases in view, and from now on the changes to the document. */
export function watchPicture(signal: AbortSignal): void {
  const inView = [...document.getElementsByTagName('canvas')].filter(isInView);
  records = [];
  canvases = new Map(inView.map((canvas, index) => [canvas, index < MOST_CANVASES ? sumOf(canvas) : undefined]));
  signal.addEventListener('abort', () => {
    records = [];
    canvases.clear();
  });
}

export function notePictureRecords(more: MutationRecord[]): void {
  if (records.length < MOST_RECORDS) records = records.concat(more);
}

export function pictureChange(): PictureChange | undefined {
  const changed = records.length < MOST_RECORDS ? lastingChanges() : records.map(({ target }) => target);
  if (changed.some((node) => node instanceof SVGElement)) return 'svg';
  const sums = [...canvases].map(([canvas, before], index) => [before, index < MOST_CANVASES ? sumOf(canvas) : before]);
  if (sums.some(([before, now]) => before !== now)) return 'canvas';
  if (changed.length > 0) return 'styles';
  return sums.some(([before]) => before === undefined) ? 'unread_canvas' : undefined;
}

/** The elements that are not as they were. One that was moved and put back, or added and removed, does not count. */
function lastingChanges(): Node[] {
  const oldValues = new Map<Element, Map<string, string>>();
  const wasThere = new Map<Element, { parent: Node; was: boolean }>();
  for (const { target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (attributeName && target instanceof Element && (target instanceof SVGElement || STYLING.test(attributeName))) {
      const values = oldValues.get(target) ?? new Map<string, string>();
      if (!values.has(attributeName)) oldValues.set(target, values.set(attributeName, oldValue ?? ''));
    }
    const note = (was: boolean) => (node: Node) => {
      if (node instanceof Element && !wasThere.has(node)) wasThere.set(node, { parent: target, was });
    };
    removedNodes.forEach(note(true));
    addedNodes.forEach(note(false));
  }
  const restyled = [...oldValues]
    .filter(([element, values]) => [...values].some(([name, old]) => (element.getAttribute(name) ?? '') !== old))
    .map(([element]) => element)
    .filter((element) => (element.parentElement ?? element).checkVisibility());
  const cameOrWent = [...wasThere]
    .filter(([element, { parent, was }]) =>
      was ? !element.isConnected && parent instanceof Element && parent.checkVisibility() : element.checkVisibility(),
    )
    .map(([element]) => element);
  return [...restyled, ...cameOrWent].filter((element) => !isBanner(element));
}

function isInView(canvas: HTMLCanvasElement): boolean {
  const { left, right, top, bottom, width, height } = canvas.getBoundingClientRect();
  return width * height > 0 && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/** Nothing for a canvas that holds another site's image, or reads as empty, as WebGL's does once it is drawn. */
function sumOf(canvas: HTMLCanvasElement): number | undefined {
  const [width, height] = [Math.min(canvas.width, SAMPLE_SIDE), Math.min(canvas.height, SAMPLE_SIDE)];
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    if (!context) return undefined;
    context.imageSmoothingQuality = 'high';
    context.drawImage(canvas, 0, 0, width, height);
    const pixels = new Int32Array(context.getImageData(0, 0, width, height).data.buffer);
    return pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0) || undefined;
  } catch {
    return undefined;
  }
}
