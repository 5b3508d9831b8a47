import type { Aim, AimOptions, Spot } from '../../protocol/page-calls/actions';
import type { Point } from '../../protocol/wire';
import { isBanner } from '../banner/shared-host';
import { fits } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors, flatContains } from '../reading/flat-tree';
import { frameMatrix } from '../reading/frame-matrix';
import { labelsOf } from '../reading/names';
import { elementOf, refOf } from '../refs';
import { hideBanner } from './action-watch';
import { isControl, isDisabled, showsDocument } from './control-state';
import { boxesOf, centreOf, edgePointsOf, elementAt, pointsOf } from './geometry';
import { hasControlAt, innerTargetAt, onlyWraps, takesClicks } from './inner-targets';
import { scrollClearOfBars } from './sticky-bars';
import { shapingMsLeft } from './timing';

const ALIGNMENTS: ScrollLogicalPosition[] = ['center', 'center', 'end', 'start'];

/** Finds a point of this document's viewport at which a pointer reaches the element, scrolling if there is none. */
export function aim(ref: string, { attempt, mustBeEnabled, mustBeStill }: AimOptions): Aim {
  const element = elementOf(ref);
  const faces = [element, ...labelsOf(element)].filter(isDrawn);
  const [face] = faces;
  if (!face) return { obstacle: 'is not visible' };
  if (mustBeEnabled && isDisabled(element)) return { obstacle: 'is disabled' };
  if (mustBeStill && isMoving(face)) return { obstacle: 'is still moving' };

  let spot = attempt === 0 ? bestSpot(element, faces) : undefined;
  const isReached = () => {
    spot = bestSpot(element, faces);
    return spot !== undefined;
  };
  for (const each of faces) {
    if (spot) break;
    const block = ALIGNMENTS[attempt % ALIGNMENTS.length];
    each.scrollIntoView({ block, inline: attempt > 1 ? block : 'nearest', behavior: 'instant' });
    if (!isReached()) scrollClearOfBars(each, () => centreOf(each), isReached);
  }
  return spot ?? { obstacle: obstacleAt(element, pointsOf(face).next().value) };
}

/** Takes a point of the document in a frame to this document, if the frame is what a pointer reaches there. */
export function aimAtFrame(frameRef: string, inner: Point, mayScroll: boolean): Aim {
  const frame = elementOf(frameRef) as HTMLElement;
  const place = (): Point => {
    const { x, y } = frameMatrix(frame).transformPoint(inner);
    return { x, y };
  };
  const isClear = () => uncoveredAt(place()) === frame;
  const isReached = isClear() || (mayScroll && scrollClearOfBars(frame, place, isClear));
  return isReached ? { point: place() } : { obstacle: obstacleAt(frame, place()) };
}

/** What a click on an element is a click on: the control that it is a part of, or else the element itself. */
export function describeHit(ref: string): string {
  const element = elementOf(ref);
  return describeElement(flatAncestors(element).find(isControl) ?? element);
}

/** What is at a point. For a frame it also gives the point in the frame's document. */
export function whatIsAt(point: Point): { ref: string; inner?: Point; disabled: boolean } | undefined {
  const element = uncoveredAt(point);
  if (!element || isBanner(element)) return undefined;
  const inner = showsDocument(element) ? frameMatrix(element).inverse().transformPoint(point) : undefined;
  return { ref: refOf(element), inner: inner && { x: inner.x, y: inner.y }, disabled: isDisabled(element) };
}

/** Whether an event at `hit` counts as one at `element`. */
export function reaches(element: Element, hit: Element | undefined): boolean {
  if (!hit || showsDocument(hit) || isBanner(hit)) return false;
  if (flatContains(element, hit)) return true;
  // A link inside a label takes the click for itself.
  if (labelsOf(element).some((label) => flatContains(label, hit) && !hasControlAt(label, hit))) return true;
  // Text and icons often leave the pointer to the control that they are part of.
  const passesOn = getComputedStyle(element).pointerEvents === 'none' && !isControl(element);
  return passesOn && hit !== document.body && flatContains(hit, element) && takesClicks(hit);
}

export function obstacleAt(element: Element, point: Point | undefined): string {
  const hit = point && elementAt(point);
  if (!hit) return 'is outside the viewport and cannot be scrolled to';
  if (!flatContains(hit, element)) {
    return flatContains(element, hit) || showsDocument(element)
      ? `has ${named(hit)} in the way`
      : `is covered by ${named(hit)}`;
  }
  if (hit === element) return 'shows another document: name an element inside it';
  const modal = document.querySelector(':modal');
  if (modal && !flatContains(modal, element)) return `is behind ${named(modal)}`;
  return `takes no pointer events, or is cut off: ${named(hit)} is at its place`;
}

/** An overlay's inner boxes say little, so it goes by the dialog or control that they belong to. */
function named(hit: Element): string {
  const whole = [...flatAncestors(hit)].find((each) => fits(each, 'dialog, [role$=dialog]') || isControl(each)) ?? hit;
  return withRef(whole);
}

function withRef(element: Element): string {
  return `${describeElement(element)} [ref=${refOf(element)}]`;
}

/** The middle of a row or a card may be its Delete button, so a point on no inner target comes first. */
function bestSpot(element: Element, faces: Element[]): Spot | undefined {
  let fallback: Spot | undefined;
  const wraps = new Map<Element, boolean>();
  for (const points of [pointsOf, edgePointsOf]) {
    for (const point of faces.flatMap((face) => [...points(face)])) {
      const hit = uncoveredAt(point);
      if (!hit || !reaches(element, hit)) continue;
      const inner = innerTargetAt(element, hit);
      if (!inner) return { point };
      if (!wraps.has(inner)) wraps.set(inner, onlyWraps(element, inner));
      if (wraps.get(inner)) return { point, innerTarget: withRef(inner) };
      fallback ??= { point, innerTarget: withRef(inner) };
    }
    if (!fallback) break;
  }
  return fallback;
}

function uncoveredAt(point: Point): Element | undefined {
  const hit = elementAt(point);
  if (!hit || !isBanner(hit)) return hit;
  hideBanner();
  return elementAt(point);
}

function isDrawn(element: Element): boolean {
  const shown = element.checkVisibility({ visibilityProperty: true });
  return (shown || getComputedStyle(element).display === 'contents') && boxesOf(element).length > 0;
}

/** An endless animation does not count: its element would never be still. */
function isMoving(element: Element): boolean {
  return [...flatAncestors(element)].some((each) => each.getAnimations().some((one) => shapingMsLeft(one) > 0));
}
