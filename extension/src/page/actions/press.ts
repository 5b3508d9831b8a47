import type { AimPoint, PressResult } from '../../protocol/page-calls/actions';
import type { Point } from '../../protocol/wire';
import { matchesSelector } from '../dom';
import { elementOf } from '../refs';
import { actionSignal, domChangeCount, watchAround } from './action-watch';
import { countsAsHit, obstacleAt, readySpotOf } from './aim';
import { isDisabled } from './control-state';
import { centreOf, elementAt, pointsOf } from './geometry';

// Checks that a mouse press lands on the intended element, and blocks its events if it does not.

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'] as const;

interface Press {
  readonly element: Element;
  readonly point: Point;
  readonly centre: Point;
  readonly guard: AbortController;
  verdict: PressResult;
  released?: boolean;
  clicked?: boolean;
  /** Whether the press took the focus from another element, whose handlers then ran. */
  blurred?: boolean;
  /** The pointerdown and mousedown events, and the count of DOM changes before them. */
  readonly downEvents: Event[];
  changesBefore?: number;
  /** Whether the element reacted to the press before the release, as a menu button does. */
  reacted?: boolean;
}

let press: Press | undefined;

/**
 * With the pointer at `point`, returns what keeps it from the element, if anything. The element is hovered only if
 * Chrome routed the mouse move to it, which may not happen just after a scroll or a load.
 */
export function checkPointer(ref: string, point: Point): string | undefined {
  const element = elementOf(ref);
  const hit = elementAt(point);
  if (!countsAsHit(element, hit)) return obstacleAt(element, point);
  watchAround(hit ?? element);
  // In quirks mode a bare `:hover` matches only links.
  const hovered = ':hover:nth-child(n)';
  return (hit && matchesSelector(hit, hovered)) || matchesSelector(element, hovered)
    ? undefined
    : 'does not get the pointer';
}

/** Like `checkPointer`, and then blocks the next press unless it hits the element. */
export function expectPress(ref: string, point: Point): string | undefined {
  const obstacle = checkPointer(ref, point);
  if (!obstacle) guardPress(elementOf(ref), point);
  return obstacle;
}

/**
 * Finds a point for a press that follows the pointer's move at once, and blocks that press unless it hits the element.
 * Undefined if the element needs scrolling or waiting.
 *
 * @param accepts decides at the press, when the page has seen the pointer arrive
 */
export function aimAndExpectPress(ref: string, accepts = () => true): AimPoint | undefined {
  const element = elementOf(ref);
  // Chrome drops input until it has shown a document.
  const spot = performance.getEntriesByName('first-contentful-paint').length > 0 ? readySpotOf(element) : undefined;
  if (!spot) return undefined;
  watchAround(elementAt(spot.point) ?? element);
  guardPress(element, spot.point, accepts);
  return spot;
}

function guardPress(element: Element, point: Point, accepts = () => true): void {
  press?.guard.abort();
  const guard = new AbortController();
  const current: Press = {
    element,
    point,
    centre: centreOf(element),
    verdict: { kind: 'unseen' },
    guard,
    downEvents: [],
  };
  press = current;
  const checkEvent = (event: MouseEvent) => {
    if (!event.isTrusted) return;
    if (current.verdict.kind === 'unseen') {
      const at = { x: event.clientX, y: event.clientY };
      current.verdict =
        countsAsHit(element, elementAt(at)) && accepts()
          ? { kind: 'hit' }
          : { kind: 'missed', obstacle: obstacleAt(element, at) };
    }
    if (event.type === 'pointerup') current.released = true;
    if (event.type.endsWith('down')) current.downEvents.push(event);
    current.changesBefore ??= domChangeCount();
    const [target] = event.composedPath();
    if (event.type === 'click' && target instanceof Element && countsAsHit(element, target)) current.clicked = true;
    if (current.verdict.kind === 'hit') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([guard.signal, actionSignal()]);
  for (const type of PRESS_EVENTS) addEventListener(type, checkEvent, { capture: true, signal });
  const recorderOf = (what: Partial<Press>) => () => Object.assign(current, what);
  // From the window, a click's path into a closed shadow root cannot be seen.
  // A listener on the element itself would make it look clickable in the next outline.
  const recordClick = (event: Event) => event.composedPath().includes(element) && recorderOf({ clicked: true })();
  const root = element.getRootNode();
  if (root instanceof ShadowRoot) root.addEventListener('click', recordClick, { capture: true, signal });
  addEventListener('focusout', recorderOf({ blurred: true }), { capture: true, signal });
}

/** Called between press and release. A press can blur a field, whose validation message may shift the layout. */
export function checkPress(): PressResult {
  if (!press) return { kind: 'unseen' };
  const { element, point, centre } = press;
  press.reacted = hasReacted(press);
  // A page can hide the events from later listeners, but the element still matches `:active`.
  const verdict: PressResult =
    press.verdict.kind === 'unseen' && matchesSelector(element, ':active') ? { kind: 'hit' } : press.verdict;
  if (verdict.kind !== 'hit' || !element.isConnected || countsAsHit(element, elementAt(point))) return verdict;
  const now = centreOf(element);
  const followed = { x: point.x + now.x - centre.x, y: point.y + now.y - centre.y };
  const to = [followed, ...pointsOf(element)].find((each) => countsAsHit(element, elementAt(each)));
  return { kind: 'hit', moved: to && { x: to.x - point.x, y: to.y - point.y } };
}

export function sawRelease(): boolean {
  return press?.released ?? false;
}

/** Called after the release. Explains why the element got no click, unless it had already reacted to the press. */
export function whyNoClick(): string | undefined {
  if (!press || press.clicked) return undefined;
  if (press.element.isConnected && isDisabled(press.element)) return 'it became disabled';
  if (press.reacted) return undefined;
  return press.element.isConnected ? 'it was redrawn, hidden or covered' : 'it was replaced or removed';
}

/** Suppresses the click event of the next release. */
export function suppressNextClick(): void {
  const suppress = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('click', suppress, { capture: true, once: true, signal: actionSignal() });
}

/** DOM changes after a blur may come from the blurred field, so they do not count as a reaction to the press. */
function hasReacted({ element, downEvents, blurred, changesBefore }: Press): boolean {
  if (element.closest('select, [role=option], [aria-haspopup][aria-expanded=true]')) return true;
  return (
    downEvents.some((event) => event.defaultPrevented) || (!blurred && domChangeCount() > (changesBefore ?? Infinity))
  );
}
