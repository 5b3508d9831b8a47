import type { Verdict } from '../../protocol/page-calls/actions';
import type { Point } from '../../protocol/wire';
import { fits } from '../dom';
import { elementOf } from '../refs';
import { changesSeen, watchAround, whileWatching } from './action-watch';
import { obstacleAt, reaches } from './aim';
import { isDisabled } from './control-state';
import { centreOf, elementAt, pointsOf } from './geometry';

const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'auxclick', 'dblclick'] as const;

interface Press {
  readonly element: Element;
  readonly point: Point;
  readonly centre: Point;
  readonly guard: AbortController;
  verdict: Verdict;
  released?: boolean;
  clicked?: boolean;
  /** Whether it took the focus from another element, whose handlers then ran. */
  blurred?: boolean;
  /** The events of the press itself, and how many changes the document had seen before them. */
  readonly downs: Event[];
  changesBefore?: number;
  /** Whether the element answered the press by itself, as a menu's button does. */
  answered?: boolean;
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
  watchAround(hit ?? element);
  // In quirks mode a bare `:hover` matches only links.
  const hovered = ':hover:nth-child(n)';
  return (hit && fits(hit, hovered)) || fits(element, hovered) ? undefined : 'does not get the pointer';
}

/** As `checkPointer`, and then keeps the coming press from anything but the element. */
export function expectPress(ref: string, point: Point): string | undefined {
  const obstacle = checkPointer(ref, point);
  if (obstacle) return obstacle;
  press?.guard.abort();
  const element = elementOf(ref);
  const guard = new AbortController();
  const current: Press = { element, point, centre: centreOf(element), verdict: { kind: 'unseen' }, guard, downs: [] };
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
    if (event.type.endsWith('down')) current.downs.push(event);
    current.changesBefore ??= changesSeen();
    const [target] = event.composedPath();
    if (event.type === 'click' && target instanceof Element && reaches(element, target)) current.clicked = true;
    if (current.verdict.kind === 'hit') return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = AbortSignal.any([guard.signal, whileWatching()]);
  for (const type of PRESS_EVENTS) addEventListener(type, judge, { capture: true, signal });
  const note = (what: Partial<Press>) => () => Object.assign(current, what);
  // From the window, a click's path into a closed shadow root cannot be seen.
  // A listener on the element itself would make it look clickable in the next outline.
  const noteClick = (event: Event) => event.composedPath().includes(element) && note({ clicked: true })();
  const root = element.getRootNode();
  if (root instanceof ShadowRoot) root.addEventListener('click', noteClick, { capture: true, signal });
  addEventListener('focusout', note({ blurred: true }), { capture: true, signal });
  return undefined;
}

/** Asked between press and release. A press takes the focus from a field, whose message may shift the layout. */
export function judgePress(): Verdict {
  if (!press) return { kind: 'unseen' };
  const { element, point, centre } = press;
  press.answered = wasAnswered(press);
  // A page can keep the events from later listeners, but not the element from being active.
  const verdict: Verdict =
    press.verdict.kind === 'unseen' && fits(element, ':active') ? { kind: 'hit' } : press.verdict;
  if (verdict.kind !== 'hit' || !element.isConnected || reaches(element, elementAt(point))) return verdict;
  const now = centreOf(element);
  const followed = { x: point.x + now.x - centre.x, y: point.y + now.y - centre.y };
  const to = [followed, ...pointsOf(element)].find((each) => reaches(element, elementAt(each)));
  return { kind: 'hit', moved: to && { x: to.x - point.x, y: to.y - point.y } };
}

export function sawRelease(): boolean {
  return press?.released ?? false;
}

/** Asked after the release. Says what became of an element that got no click, unless the press was all that it needed. */
export function whyNoClick(): string | undefined {
  if (!press || press.clicked) return undefined;
  if (press.element.isConnected && isDisabled(press.element)) return 'it became disabled';
  if (press.answered) return undefined;
  return press.element.isConnected ? 'it was redrawn, hidden or covered' : 'it was replaced or removed';
}

/** Keeps the coming release from also being a click. */
export function holdBackClick(): void {
  const holdBack = (event: Event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('click', holdBack, { capture: true, once: true, signal: whileWatching() });
}

/** What changes after a field has lost the focus may be that field's doing, and so is no answer. */
function wasAnswered({ element, downs, blurred, changesBefore }: Press): boolean {
  if (element.closest('select, [role=option], [aria-haspopup][aria-expanded=true]')) return true;
  return downs.some((event) => event.defaultPrevented) || (!blurred && changesSeen() > (changesBefore ?? Infinity));
}
