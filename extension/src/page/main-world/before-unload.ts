import type { LeaveOrder } from '../../protocol/prompt-guard';
import type { NewTabs } from './new-tabs';
import type { Guard } from './prompt-guard';

/**
 * Chrome brings a tab and its window forward for a leave-page prompt, and not for `confirm`. So the page gets its
 * `beforeunload` event from here, before Chrome's own, which is then kept from it. This is sent to the page's own
 * world as text, so it can use nothing from this module.
 *
 * @param question the text by which the worker knows that `confirm` for a leave-page prompt
 */
export function askBeforeLeaving(
  { key, wrap, isOn, isSandboxed, sameOriginFrames }: Guard,
  tabs: NewTabs,
  question: string,
): void {
  const { confirm } = window;
  /** Set from the page's event until it turns out to stay. */
  let leaving: { handler: typeof window.onbeforeunload } | undefined;

  const stay = () => {
    if (leaving?.handler) window.onbeforeunload ??= leaving.handler;
    leaving = undefined;
  };
  const wantsPrompt = () => {
    stay();
    const event = document.createEvent('BeforeUnloadEvent');
    event.initEvent('beforeunload', false, true);
    const objects = !dispatchEvent(event) || event.returnValue !== '';
    leaving = { handler: window.onbeforeunload };
    window.onbeforeunload = null;
    return objects;
  };
  performance.addEventListener(`${key}:leave`, (event) => {
    const order: LeaveOrder = (event as CustomEvent).detail;
    // Chrome shows no prompt for a document that nobody has used.
    const mayPrompt = isOn() && !isSandboxed && navigator.userActivation.hasBeenActive;
    if (order === 'stay') stay();
    else if (mayPrompt && wantsPrompt()) event.preventDefault();
  });
  performance.addEventListener(key, (event) => /^(acting|off)$/.test((event as CustomEvent).detail) && stay());

  const keepFromPage = (event: Event) => leaving && event.isTrusted && event.stopImmediatePropagation();
  // It goes before the page's first listener, and no sooner: Chrome waits for a frozen page that has any.
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(target, owner, args) {
      if (args[0] === 'beforeunload') target.call(owner, 'beforeunload', keepFromPage);
      return Reflect.apply(target, owner, args);
    },
  });
  // Listeners that are older than the guard get Chrome's event too, and must not cancel it.
  const unlessAnswered = (method: () => void) =>
    new Proxy(method, {
      apply(target, event, args) {
        const isAnswered = leaving && event instanceof BeforeUnloadEvent && event.isTrusted;
        if (!isAnswered) Reflect.apply(target, event, args);
      },
    });
  Event.prototype.preventDefault = unlessAnswered(Event.prototype.preventDefault);
  const { set } = Object.getOwnPropertyDescriptor(BeforeUnloadEvent.prototype, 'returnValue') as { set(): void };
  Object.defineProperty(BeforeUnloadEvent.prototype, 'returnValue', { set: unlessAnswered(set) });

  addEventListener('pagehide', stay); // It may come back from the back/forward cache.

  const intercepted = new WeakSet<object>();
  wrap(NavigateEvent.prototype, 'intercept', (native, _, event) => {
    native();
    intercepted.add(event as object);
  });
  const tellFrames = (detail: LeaveOrder) =>
    sameOriginFrames(window).map(
      ({ performance }) => !performance.dispatchEvent(new CustomEvent(`${key}:leave`, { detail, cancelable: true })),
    );
  const onNavigate = (event: NavigateEvent) => {
    const { destination, navigationType, downloadRequest } = event;
    const stays = destination.sameDocument || downloadRequest !== null || intercepted.has(event);
    if (stays || event.defaultPrevented || !isOn()) return;
    // The tabs that this document has asked for need it a moment longer.
    const method = navigationType === 'push' ? 'assign' : navigationType === 'replace' ? 'replace' : undefined;
    const hasOwnReferrer = event.sourceElement?.matches('[rel~=noreferrer i], [referrerpolicy]');
    const canRepeat = method && event.cancelable && !event.formData && !hasOwnReferrer;
    if (canRepeat && tabs.afterwards(() => location[method](destination.url))) return event.preventDefault();
    tabs.hurry();
    if (!event.cancelable || !tellFrames('unload').includes(true) || confirm(question)) return;
    tellFrames('stay');
    event.preventDefault();
  };
  // A page that is older than the guard may have replaced it.
  if (!(navigation instanceof EventTarget)) return;
  // It comes after the page's own listeners, which may keep the navigation within the document.
  const listenLast = () => {
    navigation.removeEventListener('navigate', onNavigate);
    navigation.addEventListener('navigate', onNavigate);
  };
  listenLast();
  performance.addEventListener(key, (event) => (event as CustomEvent).detail === 'acting' && listenLast());
}
