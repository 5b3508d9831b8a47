import type { Probe } from '../../protocol/device-messages';
import { matchesSelector } from '../dom';
import { deepQuery } from '../secrets/controls';

const MAX_HANDLE_PX = 100;
const DRAG_CURSORS = /^(grab|grabbing|move|all-scroll|crosshair|.*-resize)$/;

/** Describes what is under the pointer. The chain of hovered elements says so without any geometry of frames. */
export function probe(): Probe | undefined {
  const hovered = deepQuery(document, ':hover');
  const innermost = hovered.at(-1);
  // Chrome leaves the pointer's frame unmarked in a parent of another site, whose page may still scroll.
  const root = document.scrollingElement;
  if (!root || (!innermost && window !== top)) return undefined;

  const scrolls = (element: Element, axis: 'X' | 'Y') => {
    const overflow = getComputedStyle(element)[`overflow${axis}`];
    const excess =
      axis === 'X' ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
    return excess > 1 && (element === root ? overflow !== 'hidden' : /auto|scroll/.test(overflow));
  };
  return {
    isDraggable: hovered.some(isHandle) || (!!innermost && DRAG_CURSORS.test(getComputedStyle(innermost).cursor)),
    looksLikeSlider: hovered.slice(-3).some(looksLikeSlider),
    scrollsX: [root, ...hovered].some((element) => scrolls(element, 'X')),
    scrollsY: [root, ...hovered].some((element) => scrolls(element, 'Y')),
  };
}

function looksLikeSlider(element: Element): boolean {
  const { position, transform } = getComputedStyle(element);
  const { width } = element.getBoundingClientRect();
  const trackWidth = element.parentElement?.getBoundingClientRect().width ?? 0;
  return (position !== 'static' || transform !== 'none') && width < MAX_HANDLE_PX && trackWidth > 2 * width;
}

function isHandle(element: Element): boolean {
  if (matchesSelector(element, 'input[type=range], [role=slider], [draggable=true]')) return true;
  return !matchesSelector(element, 'html, body') && getComputedStyle(element).touchAction === 'none';
}
