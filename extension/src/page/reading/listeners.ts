// Which elements have a listener for clicks. Only the debugger can tell, so the worker sends each an event.
import { HAS_LISTENER } from '../../protocol/page-events';
import { shadowRootOf } from './flat-tree';

const listening = new WeakSet<Element>();

export function hasListener(element: Element): boolean {
  return listening.has(element);
}

/** Adding the listener again does nothing, unless `document.open()` has removed it. */
export function noteListenersFromNowOn(scope: EventTarget = window): void {
  scope.addEventListener(HAS_LISTENER, note, { capture: true });
}

/** From outside a closed shadow root the event's target is the host, so the root is listened at as well. */
function note(event: Event): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  const closedRoot = !target.shadowRoot && shadowRootOf(target);
  if (closedRoot && (event as CustomEvent).detail !== target.localName) noteListenersFromNowOn(closedRoot);
  else listening.add(target);
  event.preventDefault();
}
