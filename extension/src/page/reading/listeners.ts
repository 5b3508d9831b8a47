// The elements that have a click listener. Only the debugger can find them, so the worker sends an event to each.
import { HAS_LISTENER } from '../../protocol/page-events';
import { shadowRootOf } from './flat-tree';

const listening = new WeakSet<Element>();

export function hasListener(element: Element): boolean {
  return listening.has(element);
}

/** Adding the listener again does nothing, unless `document.open()` has removed it. */
export function startRecordingListeners(scope: EventTarget = window): void {
  scope.addEventListener(HAS_LISTENER, recordListener, { capture: true });
}

/** From outside a closed shadow root the event's target is the host, so a listener is added to the root as well. */
function recordListener(event: Event): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  const closedRoot = !target.shadowRoot && shadowRootOf(target);
  if (closedRoot && (event as CustomEvent).detail !== target.localName) startRecordingListeners(closedRoot);
  else listening.add(target);
  event.preventDefault();
}
