import type { Point } from '../../protocol/wire';
import { flatChildren, shadowRootOf } from '../reading/flat-tree';
import { generatedBoxOf } from '../reading/visibility';

// Hit testing, and the boxes and points of an element in the viewport.

/** The innermost element that a pointer at this point of the viewport would reach. */
export function elementAt({ x, y }: Point): Element | undefined {
  let found = document.elementFromPoint(x, y);
  for (let root = found && shadowRootOf(found); root; root = shadowRootOf(found)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === found || inner.getRootNode() !== root) {
      // Chrome reports slotted text as its host, although the event passes through the slot.
      return slotOfTextAt(found as Element, x, y) ?? found ?? undefined;
    }
    found = inner;
  }
  return found ?? undefined;
}

function slotOfTextAt(host: Element, x: number, y: number): Element | undefined {
  const covers = (box: DOMRect) => x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  return [...(shadowRootOf(host)?.querySelectorAll('slot') ?? [])].find((slot) =>
    slot.assignedNodes().some((node) => node instanceof Text && boxesOf(node).some(covers)),
  );
}

/** The boxes that a node is drawn in: one for each line of inline text, and its children's if it has none itself. */
export function boxesOf(node: Node): DOMRect[] {
  const hasArea = (box: DOMRect) => box.width > 0 && box.height > 0;
  if (node instanceof Element) {
    const own = [...node.getClientRects()].filter(hasArea);
    const generated = own.length === 0 && generatedBoxOf(node);
    return own.length > 0 ? own : generated ? [generated] : flatChildren(node).flatMap(boxesOf);
  }
  const range = new Range();
  range.selectNodeContents(node);
  return [...range.getClientRects()].filter(hasArea);
}

const SAMPLE_FRACTIONS = [0.5, 0.25, 0.75, 0.08, 0.92];

/** Points of an element that lie in the viewport, the middle first. */
export function* pointsOf(element: Element): Generator<Point> {
  for (const box of boxesOf(element).slice(0, 4)) {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (left >= right || top >= bottom) continue;
    for (const down of SAMPLE_FRACTIONS) {
      for (const across of SAMPLE_FRACTIONS)
        yield { x: left + (right - left) * across, y: top + (bottom - top) * down };
    }
  }
}

/** In CSS pixels: far enough inside an element for rounding not to matter. */
const EDGE_INSET_PX = 2;

/** Points just inside an element's edges, where its padding is. */
export function* edgePointsOf(element: Element): Generator<Point> {
  for (const { left, right, top, bottom, width, height } of boxesOf(element).slice(0, 4)) {
    for (const share of SAMPLE_FRACTIONS) {
      for (const x of [left + EDGE_INSET_PX, right - EDGE_INSET_PX]) yield { x, y: top + height * share };
      for (const y of [top + EDGE_INSET_PX, bottom - EDGE_INSET_PX]) yield { x: left + width * share, y };
    }
  }
}

export function centreOf(element: Element): Point {
  const box = boxesOf(element)[0] ?? element.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}
