// Detects the changes that an outline does not show: to styles, SVG and canvases.
import type { VisualChange } from '../../protocol/page-calls/actions';
import { isBanner } from '../banner/shared-host';

/** Beyond this many mutation records, changes that were undone are not filtered out. */
const MAX_RECORDS = 5000;
const MAX_CANVASES = 6;
/** Canvases are compared at this size at most. A thin line still changes a pixel. */
const SAMPLE_SIDE = 256;
const STYLING = /^(style|class|src|srcset)$/;

let records: MutationRecord[] = [];
let canvases = new Map<HTMLCanvasElement, number | undefined>();

/** Records a checksum of each canvas in view, and starts collecting DOM changes. */
export function watchVisualChanges(signal: AbortSignal): void {
  const inView = [...document.getElementsByTagName('canvas')].filter(isInView);
  records = [];
  canvases = new Map(inView.map((canvas, index) => [canvas, index < MAX_CANVASES ? checksumOf(canvas) : undefined]));
  signal.addEventListener('abort', () => {
    records = [];
    canvases.clear();
  });
}

export function recordVisualMutations(more: MutationRecord[]): void {
  if (records.length < MAX_RECORDS) records = records.concat(more);
}

export function visualChange(): VisualChange | undefined {
  const changed = records.length < MAX_RECORDS ? lastingChanges() : records.map(({ target }) => target);
  if (changed.some((node) => node instanceof SVGElement)) return 'svg';
  const checksums = [...canvases].map(([canvas, before], index) => [
    before,
    index < MAX_CANVASES ? checksumOf(canvas) : before,
  ]);
  if (checksums.some(([before, now]) => before !== now)) return 'canvas';
  if (changed.length > 0) return 'styles';
  return checksums.some(([before]) => before === undefined) ? 'unread_canvas' : undefined;
}

/** The elements with a net change. One that was moved and put back, or added and removed, does not count. */
function lastingChanges(): Node[] {
  const oldValues = new Map<Element, Map<string, string>>();
  const wasThere = new Map<Element, { parent: Node; was: boolean }>();
  for (const { target, attributeName, oldValue, addedNodes, removedNodes } of records) {
    if (attributeName && target instanceof Element && (target instanceof SVGElement || STYLING.test(attributeName))) {
      const values = oldValues.get(target) ?? new Map<string, string>();
      if (!values.has(attributeName)) oldValues.set(target, values.set(attributeName, oldValue ?? ''));
    }
    const recordPresence = (was: boolean) => (node: Node) => {
      if (node instanceof Element && !wasThere.has(node)) wasThere.set(node, { parent: target, was });
    };
    removedNodes.forEach(recordPresence(true));
    addedNodes.forEach(recordPresence(false));
  }
  const restyled = [...oldValues]
    .filter(([element, values]) => [...values].some(([name, old]) => (element.getAttribute(name) ?? '') !== old))
    .map(([element]) => element)
    .filter((element) => (element.parentElement ?? element).checkVisibility());
  const addedOrRemoved = [...wasThere]
    .filter(([element, { parent, was }]) =>
      was ? !element.isConnected && parent instanceof Element && parent.checkVisibility() : element.checkVisibility(),
    )
    .map(([element]) => element);
  return [...restyled, ...addedOrRemoved].filter((element) => !isBanner(element));
}

function isInView(canvas: HTMLCanvasElement): boolean {
  const { left, right, top, bottom, width, height } = canvas.getBoundingClientRect();
  return width * height > 0 && right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/** Undefined for a canvas with a cross-origin image, or one that reads as empty, as WebGL does after drawing. */
function checksumOf(canvas: HTMLCanvasElement): number | undefined {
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
