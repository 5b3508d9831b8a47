import type { AimOptions, AimPoint, AimResult } from '../../protocol/page-calls/actions';
import type { Point } from '../../protocol/wire';
import { isBanner } from '../banner/shared-host';
import { matchesSelector } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { frameMatrix } from '../reading/frame-matrix';
import { labelsOf } from '../reading/names';
import { elementOf, refOf } from '../refs';
import { hideBanner } from './action-watch';
import { embedsDocument, isControl, isDisabled } from './control-state';
import { boxesOf, centreOf, edgePointsOf, elementAt, pointsOf } from './geometry';
import { hasControlAt, innerTargetAt, onlyWraps, takesClicks } from './inner-targets';
import { scrollClearOfBars } from './sticky-bars';
import { motionMsLeft } from './timing';

// Finds where to put the pointer so that it hits an element, or describes what is in the way.

const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'center', 'end', 'start'];

/** Finds a point of this document's viewport at which a pointer reaches the element, scrolling if there is none. */
export function aim(ref: string, { attempt, mustBeEnabled, mustBeStill }: AimOptions): AimResult {
  const element = elementOf(ref);
  const surfaces = [element, ...labelsOf(element)].filter(isDrawn);
  const [surface] = surfaces;
  if (!surface) return { obstacle: 'is not visible' };
  if (mustBeEnabled && isDisabled(element)) return { obstacle: 'is disabled' };
  if (mustBeStill && isMoving(surface)) return { obstacle: 'is still moving' };

  let spot = attempt === 0 ? bestSpot(element, surfaces) : undefined;
  const isReached = () => {
    spot = bestSpot(element, surfaces);
    return spot !== undefined;
  };
  for (const each of surfaces) {
    if (spot) break;
    const block = ALIGNMENTS[attempt % ALIGNMENTS.length];
    each.scrollIntoView({ block, inline: attempt > 1 ? block : 'nearest', behavior: 'instant' });
    if (!isReached()) scrollClearOfBars(each, () => centreOf(each), isReached);
  }
  return spot ?? { obstacle: obstacleAt(element, pointsOf(surface).next().value) };
}

/** The point of an element that can be pressed as it is, with no scrolling and no waiting. */
export function readySpotOf(element: Element): AimPoint | undefined {
  const surfaces = [element, ...labelsOf(element)].filter(isDrawn);
  const [surface] = surfaces;
  return surface && !isDisabled(element) && !isMoving(surface) ? bestSpot(element, surfaces) : undefined;
}

/** Converts a point in a frame's document to this document, and checks that nothing covers the frame at that point. */
export function aimAtFrame(frameRef: string, inner: Point, mayScroll: boolean): AimResult {
  const frame = elementOf(frameRef) as HTMLElement;
  const place = (): Point => {
    const { x, y } = frameMatrix(frame).transformPoint(inner);
    return { x, y };
  };
  const isClear = () => elementAtIgnoringBanner(place()) === frame;
  const isReached = isClear() || (mayScroll && scrollClearOfBars(frame, place, isClear));
  return isReached ? { point: place() } : { obstacle: obstacleAt(frame, place()) };
}

/** Describes what a click on an element activates: the control that contains it, or else the element itself. */
export function describeHit(ref: string): string {
  const element = elementOf(ref);
  return describeElement(flatAncestors(element).find(isControl) ?? element);
}

/** The element at a point. For a frame, `inner` is the point in the frame's document. */
export function elementAtPoint(point: Point): { ref: string; inner?: Point; disabled: boolean } | undefined {
  const element = elementAtIgnoringBanner(point);
  if (!element || isBanner(element)) return undefined;
  const inner = embedsDocument(element) ? frameMatrix(element).inverse().transformPoint(point) : undefined;
  return { ref: refOf(element), inner: inner && { x: inner.x, y: inner.y }, disabled: isDisabled(element) };
}

/** Whether a pointer event on `hit` counts as an event on `element`. */
export function countsAsHit(element: Element, hit: Element | undefined): boolean {
  if (!hit || embedsDocument(hit) || isBanner(hit)) return false;
  if (flatContains(element, hit)) return true;
  // A click on a label counts, unless it hits a link or another control inside the label.
  if (labelsOf(element).some((label) => flatContains(label, hit) && !hasControlAt(label, hit))) return true;
  // Text and icons often have `pointer-events: none`, so that the control around them gets the event.
  const delegatesPointer = getComputedStyle(element).pointerEvents === 'none' && !isControl(element);
  return delegatesPointer && hit !== document.body && flatContains(hit, element) && takesClicks(hit);
}

export function obstacleAt(element: Element, point: Point | undefined): string {
  const hit = point && elementAt(point);
  if (!hit) return 'is outside the viewport and cannot be scrolled to';
  if (!flatContains(hit, element)) {
    return flatContains(element, hit) || embedsDocument(element)
      ? `has ${describeObstacle(hit)} in the way`
      : `is covered by ${describeObstacle(hit)}`;
  }
  if (hit === element) return 'shows another document: name an element inside it';
  const modal = document.querySelector(':modal');
  if (modal && !flatContains(modal, element)) return `is behind ${describeObstacle(modal)}`;
  return `takes no pointer events, or is cut off: ${describeObstacle(hit)} is at its place`;
}

/** Describes an obstacle by the dialog or control that contains it, since an overlay's inner boxes say little. */
function describeObstacle(hit: Element): string {
  const whole =
    [...flatAncestors(hit)].find((each) => matchesSelector(each, 'dialog, [role$=dialog]') || isControl(each)) ?? hit;
  return describeWithRef(whole);
}

function describeWithRef(element: Element): string {
  return `${describeElement(element)} [ref=${refOf(element)}]`;
}

/** Prefers a point that is not on an inner control, since the middle of a row or a card may be its Delete button. */
function bestSpot(element: Element, surfaces: Element[]): AimPoint | undefined {
  let fallback: AimPoint | undefined;
  const wraps = new Map<Element, boolean>();
  for (const points of [pointsOf, edgePointsOf]) {
    for (const point of surfaces.flatMap((surface) => [...points(surface)])) {
      const hit = elementAtIgnoringBanner(point);
      if (!hit || !countsAsHit(element, hit)) continue;
      const inner = innerTargetAt(element, hit);
      if (!inner) return { point };
      if (!wraps.has(inner)) wraps.set(inner, onlyWraps(element, inner));
      if (wraps.get(inner)) return { point, innerTarget: describeWithRef(inner) };
      fallback ??= { point, innerTarget: describeWithRef(inner) };
    }
    if (!fallback) break;
  }
  return fallback;
}

function elementAtIgnoringBanner(point: Point): Element | undefined {
  const hit = elementAt(point);
  if (!hit || !isBanner(hit)) return hit;
  hideBanner();
  return elementAt(point);
}

function isDrawn(element: Element): boolean {
  const shown = element.checkVisibility({ visibilityProperty: true });
  return (shown || getComputedStyle(element).display === 'contents') && boxesOf(element).length > 0;
}

/** Endless animations are ignored, since their element would never be still. */
function isMoving(element: Element): boolean {
  return [...flatAncestors(element)].some((each) => each.getAnimations().some((one) => motionMsLeft(one) > 0));
}
