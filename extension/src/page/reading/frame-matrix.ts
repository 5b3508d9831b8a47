import { matchesSelector } from '../dom';
import { flatAncestors } from './flat-tree';

/** Maps the viewport of the document in a frame to this document's, through borders, zoom and 2D transforms. */
export function frameMatrix(frame: HTMLElement): DOMMatrix {
  let linear = new DOMMatrix().scale(frame.currentCSSZoom);
  for (const each of flatAncestors(frame)) {
    linear = linearPartOf(getComputedStyle(each)).multiply(linear);
    if (matchesSelector(each, ':modal, :popover-open')) break; // The top layer escapes its ancestors' transforms.
  }
  // Chrome gives only a transformed element's bounding box, so the translation is derived from the corners.
  const corners = [0, frame.offsetWidth].flatMap((x) =>
    [0, frame.offsetHeight].map((y) => linear.transformPoint({ x, y })),
  );
  const around = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return new DOMMatrix()
    .translate(
      around.left - Math.min(...corners.map(({ x }) => x)),
      around.top - Math.min(...corners.map(({ y }) => y)),
    )
    .multiply(linear)
    .translate(frame.clientLeft + Number.parseFloat(paddingLeft), frame.clientTop + Number.parseFloat(paddingTop));
}

function linearPartOf({ transform, rotate, scale }: CSSStyleDeclaration): DOMMatrix {
  const turn = /^\S+deg$/.test(rotate) ? `rotate(${rotate})` : '';
  const size = scale === 'none' ? '' : `scale(${scale.split(' ').slice(0, 2).join()})`;
  const { a, b, c, d } = new DOMMatrix(`${turn} ${size} ${transform === 'none' ? '' : transform}`.trim());
  return new DOMMatrix([a, b, c, d, 0, 0]);
}
