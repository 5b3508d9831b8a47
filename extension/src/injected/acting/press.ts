import type { Point } from '../../protocol/wire';
import { elementOf } from '../refs';
import { obstacleAt, reaches } from './aim';
import { centreOf, elementAt, pointsOf } from './geometry';
import { whileWatching } from './watch';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'] as const;

/** What became of a press. `moved` is how far the release must follow an element that the press has shifted. */
export type Verdict = { kind: 'hit'; moved?: Point } | { kind: 'missed'; obstacle: string } | { kind: 'unseen' };

interface Press {
  readonly element: Element;
  readonly point: Point;
  readonly centre: Point;
  readonly guard: AbortController;
  verdict: Verdict;
  released?: boolean;
}

let press: Press | undefined;

/**
 * With the pointer at `point`, says what keeps it from the element, if anything does. The element is
 * hovered only if Chrome routed the move to it, which it may not yet do just after a scroll or a load.
 */
export function checkPointer(ref: string, point: Point): string | undefined {
  const element = elementOf(ref);
  const hit = elementAt(point);
  if (!reaches(element, hit)) return obstacleAt(element, point);
  return hit?.matches(':hover') || element.matches(':hover') ? undefined : 'does not get the pointer';
}

/** As `checkPointer`, and then keeps the coming press from anything but the element. */
export function expectPress(ref: string, point: Point): string | undefined {
  const obstacle = checkPointer(ref, point);
  if (obstacle) return obstacle;
  press?.guard.abort();
  const element = elementOf(ref);
  const guard = new AbortController();
  const current: Press = { element, point, centre: centreOf(element), verdict: { kind: 'unseen' }, guard };
  press = current;
  const judge = (event: MouseEvent) => {
    if (!event.isTrusted) return;
    if (current.verdict.kind === 'unseen') {
      const at = { x: event.clientX, y: event.clientY };
      current.verdict = reaches(element, elementAt(at))
        ? { kind: 'hit' }
        : { kind: 'missed', obstacle: obstacleAt(element, at) };
    }
    if (event.type === 'pointerup') current.released = true;
    if (current.verdict.kind === 'hit') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([guard.signal, whileWatching()]);
  for (const type of PRESS_EVENTS) addEventListener(type, judge, { capture: true, signal });
  return undefined;
}

/** Asked between press and release. A press takes the focus from a field, whose message may shift the layout. */
export function judgePress(): Verdict {
  if (!press) return { kind: 'unseen' };
  const { element, point, centre } = press;
  // A page can keep the events from later listeners, but not the element from being active.
  const verdict: Verdict =
    press.verdict.kind === 'unseen' && element.matches(':active') ? { kind: 'hit' } : press.verdict;
  if (verdict.kind !== 'hit' || !element.isConnected || reaches(element, elementAt(point))) return verdict;
  const now = centreOf(element);
  const followed = { x: point.x + now.x - centre.x, y: point.y + now.y - centre.y };
  const to = [followed, ...pointsOf(element)].find((each) => reaches(element, elementAt(each)));
  return { kind: 'hit', moved: to && { x: to.x - point.x, y: to.y - point.y } };
}

export function sawRelease(): boolean {
  return press?.released ?? false;
}
