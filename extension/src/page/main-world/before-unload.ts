import type { LeaveOrder } from '../../protocol/prompt-guard';
import type { NewTabs } from './new-tabs';
import type { Guard } from './prompt-guard';

/**
 * Replaces the leave-page prompt with `confirm`, since Chrome brings a tab and its window to the front for the former
 * but not the latter. The page gets a synthetic `beforeunload` event first, and Chrome's own is then hidden from it.
 * This function is sent to the main world as text, so it must be self-contained.
 *
 * @param question the text by which the worker recognises that `confirm` as a leave-page prompt
 */
export function askBeforeLeaving(
  { key, wrap, isOn, isSandboxed, sameOriginFrames }: Guard,
  tabs: NewTabs,
  question: string,
): void {
  const { confirm } = window;
  /** Set from the synthetic event until the navigation turns out not to happen. */
  let pendingLeave: { handler: typeof window.onbeforeunload } | undefined;

  const cancelLeave = () => {
    if (pendingLeave?.handler) window.onbeforeunload ??= pendingLeave.handler;
    pendingLeave = undefined;
  };
  const wantsPrompt = () => {
    cancelLeave();
    const event = document.createEvent('BeforeUnloadEvent');
    event.initEvent('beforeunload', false, true);
    const isPromptRequested = !dispatchEvent(event) || event.returnValue !== '';
    pendingLeave = { handler: window.onbeforeunload };
    window.onbeforeunload = null;
    return isPromptRequested;
  };
  performance.addEventListener(`${key}:leave`, (event) => {
    const order: LeaveOrder = (event as CustomEvent).detail;
    // Chrome shows no prompt for a document that has had no user activation.
    const mayPrompt = isOn() && !isSandboxed && navigator.userActivation.hasBeenActive;
    if (order === 'stay') cancelLeave();
    else if (mayPrompt && wantsPrompt()) event.preventDefault();
  });
  performance.addEventListener(
    key,
    (event) => /^(acting|for device|off)$/.test((event as CustomEvent).detail) && cancelLeave(),
  );

  const keepFromPage = (event: Event) => pendingLeave && event.isTrusted && event.stopImmediatePropagation();
  // Adds `keepFromPage` just before the page's first listener, and no sooner: Chrome waits for a frozen page that has a
  // `beforeunload` listener.
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(target, owner, args) {
      if (args[0] === 'beforeunload') target.call(owner, 'beforeunload', keepFromPage);
      return Reflect.apply(target, owner, args);
    },
  });
  // Listeners added before the guard also get Chrome's event, and must not be able to cancel it.
  const unlessAnswered = (method: () => void) =>
    new Proxy(method, {
      apply(target, event, args) {
        const isAnswered = pendingLeave && event instanceof BeforeUnloadEvent && event.isTrusted;
        if (!isAnswered) Reflect.apply(target, event, args);
      },
    });
  Event.prototype.preventDefault = unlessAnswered(Event.prototype.preventDefault);
  const { set } = Object.getOwnPropertyDescriptor(BeforeUnloadEvent.prototype, 'returnValue') as { set(): void };
  Object.defineProperty(BeforeUnloadEvent.prototype, 'returnValue', { set: unlessAnswered(set) });

  addEventListener('pagehide', cancelLeave); // It may come back from the back/forward cache.

  const intercepted = new WeakSet<object>();
  wrap(NavigateEvent.prototype, 'intercept', (native, _, event) => {
    native();
    intercepted.add(event as object);
  });
  const sendToFrames = (detail: LeaveOrder) =>
    sameOriginFrames(window).map(
      ({ performance }) => !performance.dispatchEvent(new CustomEvent(`${key}:leave`, { detail, cancelable: true })),
    );
  const onNavigate = (event: NavigateEvent) => {
    const { destination, navigationType, downloadRequest } = event;
    const stays = destination.sameDocument || downloadRequest !== null || intercepted.has(event);
    if (stays || event.defaultPrevented || !isOn()) return;
    // Postponed tabs need this document until they are loading, so the navigation is repeated after that.
    const method = navigationType === 'push' ? 'assign' : navigationType === 'replace' ? 'replace' : undefined;
    const hasOwnReferrer = event.sourceElement?.matches('[rel~=noreferrer i], [referrerpolicy]');
    const canRepeat = method && event.cancelable && !event.formData && !hasOwnReferrer;
    if (canRepeat && tabs.runAfterTabsLoad(() => location[method](destination.url))) return event.preventDefault();
    tabs.openPendingNow();
    if (!event.cancelable || !sendToFrames('unload').includes(true) || confirm(question)) return;
    sendToFrames('stay');
    event.preventDefault();
  };
  // A page that loaded before the guard may have overwritten `navigation`.
  if (!(navigation instanceof EventTarget)) return;
  // Must run after the page's own listeners, which may turn the navigation into a same-document one.
  const listenLast = () => {
    navigation.removeEventListener('navigate', onNavigate);
    navigation.addEventListener('navigate', onNavigate);
  };
  listenLast();
  performance.addEventListener(
    key,
    (event) => /^(acting|for device)$/.test((event as CustomEvent).detail) && listenLast(),
  );
}
