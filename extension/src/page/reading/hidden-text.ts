// Detects text that is in the layout but invisible to a person. Prompt injections are usually hidden this way.
import { overlaps } from '../../common/box';
import type { Box } from '../../protocol/page-calls/reading';
import { motionMsLeft } from '../actions/timing';
import { cachePerTask } from '../secrets/cache-per-task';
import { parentOf } from '../secrets/controls';
import { matchesBackground } from './contrast';
import { flatChildren, flatElements } from './flat-tree';
import { isVisible, overflowOf } from './visibility';

const MIN_OPACITY = 0.05;
const MIN_SIZE_PX = 3;
const MIN_LINE_HEIGHT_PX = 5;
const FADE_IN_MS = 2000;
const CLIPPED_AWAY = /inset\((?:[5-9]\d|100)%|circle\(0(?:px|%)|polygon\((?:0(?:px|%) 0(?:px|%),? ?)+\)/;
/**
 * After this many texts, only long ones are measured. Measuring every cell would double a long table's snapshot time.
 */
const ALWAYS_MEASURED = 1000;
const MAX_UNMEASURED_LENGTH = 24;

const range = new Range();
const measuredIn = cachePerTask((_: Document) => ({ count: 0 }));

/** Whether a text is transparent, tiny, clipped, outside the scrollable area or in its background's colour. */
export function isHiddenText(node: Text): boolean {
  if (++measuredIn(document).count > ALWAYS_MEASURED && node.length <= MAX_UNMEASURED_LENGTH) return false;
  const parent = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host;
  if (!parent || !/\S/.test(node.data)) return false;
  range.selectNodeContents(node);
  const box = range.getBoundingClientRect();
  const area = visibleAreaIn(parent);
  return !area || box.height < MIN_LINE_HEIGHT_PX || !overlaps(box, area) || matchesBackground(parent, box);
}

export function hasHiddenText(element: Element): boolean {
  const texts = flatElements(element).flatMap((each) => flatChildren(each).filter((node) => node instanceof Text));
  return texts.some((node) => node.parentElement?.checkVisibility() && isHiddenText(node));
}

/** Wraps hidden text in `[hidden]` markers, and rewrites any closing marker inside the text. */
export function markHidden(text: string): string {
  return ` [hidden] ${text.replace(/\[\s*\/\s*hidden\s*\]/gi, '(/hidden)').trim()} [/hidden] `;
}

/** Whether an element is invisible at every scroll position. */
export function isHiddenBox(element: Element): boolean {
  const area = visibleAreaIn(element);
  const box = element.getBoundingClientRect();
  return !area || (box.width > 0 && box.height > 0 ? !overlaps(box, area) : !isVisible(element));
}

/** The area in which an element's content can be scrolled into view, in viewport coordinates. Null if there is none. */
const visibleAreaIn = cachePerTask((element: Element): Box | null => {
  const parent = element.assignedSlot ?? parentOf(element);
  if (!parent) return scrollAreaOf(document.scrollingElement ?? element, { x: 0, y: 0 });
  const style = getComputedStyle(element);
  const { position } = style;
  const isOutOfFlow = position === 'absolute' || position === 'fixed';
  if (isFadedOut(element) || isClippedAway(style, isOutOfFlow)) return null;
  const outer = isOutOfFlow ? areaOfPositioned(element, position) : visibleAreaIn(parent);
  const overflow = overflowOf(element, style);
  // A body that scrolls by itself has its own scroll area.
  const isScrolledBody = element === document.body && element.scrollHeight > element.clientHeight;
  if (!outer || (overflow === 'visible' && !isScrolledBody)) return outer;
  const box = element.getBoundingClientRect();
  if (Math.min(box.width, box.height) < MIN_SIZE_PX || !overlaps(box, outer)) return isScrolledBody ? outer : null;
  // Scripts also scroll boxes whose overflow is hidden, as custom scroll bars do.
  const scrolls = isScrolledBody || /auto|scroll/.test(overflow) || box.height > innerHeight / 2;
  return scrolls ? scrollAreaOf(element, box) : box;
});

/** A positioned element escapes the clipping of the boxes between it and its containing block. */
function areaOfPositioned(element: Element, position: string): Box | null {
  const block = element instanceof HTMLElement ? element.offsetParent : parentOf(element);
  if (block && block !== document.body) return visibleAreaIn(block);
  if (position === 'fixed') return { x: 0, y: 0, width: visualViewport?.width ?? innerWidth, height: innerHeight };
  return visibleAreaIn(document.documentElement);
}

/** Content that starts at the right or at the bottom scrolls into negative offsets. */
function scrollAreaOf(pane: Element, { x, y }: { x: number; y: number }): Box {
  const { scrollLeft, scrollTop, scrollWidth: width, scrollHeight: height, clientWidth, clientHeight } = pane;
  const { direction, flexDirection } = getComputedStyle(
    pane === document.scrollingElement ? (document.body ?? pane) : pane,
  );
  return {
    x: x - scrollLeft - (direction === 'rtl' || flexDirection === 'row-reverse' ? width - clientWidth : 0),
    y: y - scrollTop - (flexDirection === 'column-reverse' ? height - clientHeight : 0),
    width,
    height,
  };
}

const isFadedOut = cachePerTask((element: Element): boolean => {
  const { opacity, filter } = getComputedStyle(element);
  const isFaint = Number(opacity) < MIN_OPACITY || Number(/opacity\((.*?)\)/.exec(filter)?.[1] ?? 1) < MIN_OPACITY;
  if (isFaint && !element.getAnimations().some(isAboutToEnd)) return true;
  const parent = element.assignedSlot ?? parentOf(element);
  return parent !== null && isFadedOut(parent);
});

function isAboutToEnd(animation: Animation): boolean {
  return motionMsLeft(animation) > 0 && motionMsLeft(animation) < FADE_IN_MS;
}

function isClippedAway(style: CSSStyleDeclaration, isOutOfFlow: boolean): boolean {
  if (CLIPPED_AWAY.test(style.clipPath)) return true;
  const edges = isOutOfFlow
    ? style
        .getPropertyValue('clip')
        .match(/-?[\d.]+/g)
        ?.map(Number)
    : undefined;
  if (edges?.length !== 4) return false;
  const [top = 0, right = 0, bottom = 0, left = 0] = edges;
  return Math.min(right - left, bottom - top) < MIN_SIZE_PX;
}
