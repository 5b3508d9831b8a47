/**
 * Tells the worker of the first input that shows a person to be at this document. Chrome serialises this
 * function, so it can use nothing from outside itself.
 */
export function reportFirstInput(handoffId: string): void {
  const stop = new AbortController();
  const on = <K extends keyof WindowEventMap>(type: K, counts: (event: WindowEventMap[K]) => boolean = () => true) => {
    const report = (event: WindowEventMap[K]) => {
      if (!event.isTrusted || !counts(event)) return;
      stop.abort();
      chrome.runtime.sendMessage({ type: 'person_acted', handoffId }).catch(() => {});
    };
    addEventListener(type, report, { capture: true, passive: true, signal: stop.signal });
  };

  on('pointerdown');
  on('wheel');
  on('beforeinput');
  // A person who passes through with Ctrl+Tab or Alt+Tab leaves only such keys here.
  on('keydown', ({ ctrlKey, altKey, metaKey, key }) => !ctrlKey && !altKey && !metaKey && key !== 'Shift');
  // Chrome reports a move when a page comes to lie under a pointer that is at rest.
  let start: PointerEvent | undefined;
  on('pointermove', (event) => {
    start ??= event;
    return Math.hypot(event.screenX - start.screenX, event.screenY - start.screenY) > 8;
  });
}
