import type { GuardOrder } from '../../protocol/prompt-guard';

/**
 * Wraps the page's timers during an action, to tell the engine whether any is pending: an event named `channel` is
 * cancelled if so. It leaves no global behind.
 * Chrome sends this function to the page as text, so it must be self-contained.
 */
export function wrapTimers(channel: string, guard: string): void {
  const CHAIN_TIMEOUT_MS = 300;
  // The longest debounce delay of a search box that is waited for. The page shows the old results meanwhile.
  const TYPING_CHAIN_TIMEOUT_MS = 750;
  const SLACK_MS = 50;
  const { setTimeout: set, clearTimeout: clear, requestAnimationFrame: frame } = window;
  type Chain = { caused: boolean; until: number };
  const pending = new Map<unknown, Chain>();
  let running: { chain: Chain; until: number } | undefined;
  let stopped = false;
  let awaitsFrame = false;

  // A listener in a shadow root runs without `window.event`, and the change event after an input event is not seen.
  const INPUTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'keydown', 'keyup', 'input'];
  let lastInput: Event | undefined;
  const trackInputEvent = (event: Event) => {
    lastInput = event;
    set(() => {
      if (lastInput === event) lastInput = undefined;
    });
  };
  const isHandlingInput = () =>
    lastInput !== undefined &&
    (lastInput.eventPhase !== Event.NONE || (lastInput.type === 'input' && !('form' in (lastInput.target ?? {}))));
  for (const type of INPUTS) addEventListener(type, trackInputEvent, true);

  // Timers that a callback sets, also after an await, join its chain and share its deadline. So a repeating timer is
  // not waited for forever.
  const currentChain = (): Chain => {
    const now = performance.now();
    const caused = window.event !== undefined || isHandlingInput();
    const continues = running && (running.until === Infinity || (!caused && now <= running.until));
    const isTyping = /^(input|keyup)$/.test(window.event?.type ?? '') && document.activeElement?.matches(':read-write');
    return running && continues
      ? running.chain
      : { caused, until: now + (isTyping ? TYPING_CHAIN_TIMEOUT_MS : CHAIN_TIMEOUT_MS) };
  };
  const inChain = (chain: Chain, callback: (...args: unknown[]) => unknown, onRun?: () => void) =>
    function (this: unknown, ...args: unknown[]) {
      onRun?.();
      running = { chain, until: Infinity };
      try {
        return callback.apply(this, args);
      } finally {
        running = { chain, until: performance.now() + 1 };
      }
    };

  const setWrapper = new Proxy(set, {
    apply(target, self, args) {
      const [callback, delay, ...rest] = args;
      const ms = Number(delay) || 0;
      if (stopped || typeof callback !== 'function' || ms > TYPING_CHAIN_TIMEOUT_MS)
        return Reflect.apply(target, self, args);
      const chain = currentChain();
      const run = inChain(chain, callback, () => pending.delete(id));
      const id: unknown = Reflect.apply(target, self, [run, delay, ...rest]);
      if (performance.now() + ms <= chain.until + SLACK_MS) pending.set(id, chain);
      return id;
    },
  });
  const frameWrapper = new Proxy(frame, {
    apply(target, self, args) {
      if (stopped || typeof args[0] !== 'function') return Reflect.apply(target, self, args);
      awaitsFrame = true;
      const onRun = () => {
        awaitsFrame = false;
      };
      return Reflect.apply(target, self, [inChain(currentChain(), args[0], onRun)]);
    },
  });
  const clearWrapper = new Proxy(clear, {
    apply(target, self, args) {
      pending.delete(args[0]);
      return Reflect.apply(target, self, args);
    },
  });

  const sendGuardOrder = (detail: GuardOrder) => performance.dispatchEvent(new CustomEvent(guard, { detail }));
  const answer = (event: Event) => {
    const question = (event as CustomEvent<string>).detail;
    if (question !== 'stop') {
      const hasTimers = [...pending.values()].some(({ caused }) => caused || question !== 'caused');
      if (hasTimers || (awaitsFrame && question === 'timers or frames')) event.preventDefault();
      return;
    }
    stopped = true;
    sendGuardOrder('idle');
    removeEventListener(channel, answer);
    for (const type of INPUTS) removeEventListener(type, trackInputEvent, true);
    if (window.setTimeout === setWrapper) window.setTimeout = set;
    if (window.clearTimeout === clearWrapper) window.clearTimeout = clear;
    if (window.requestAnimationFrame === frameWrapper) window.requestAnimationFrame = frame;
  };
  addEventListener(channel, answer);
  sendGuardOrder('acting');
  window.setTimeout = setWrapper;
  window.clearTimeout = clearWrapper;
  window.requestAnimationFrame = frameWrapper;
}
