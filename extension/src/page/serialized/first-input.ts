/**
 * Notifies the worker of the first input that shows that a person is using this document. Chrome sends this function to
 * the page as text, so it must be self-contained.
 */
export function reportFirstInput(handoffId: string): void {
  const stop = new AbortController();
  const on = <K extends keyof WindowEventMap>(type: K, accepts: (event: WindowEventMap[K]) => boolean = () => true) => {
    const report = (event: WindowEventMap[K]) => {
      if (!event.isTrusted || !accepts(event)) return;
      stop.abort();
      chrome.runtime.sendMessage({ type: 'person_acted', handoffId }).catch(() => {});
    };
    addEventListener(type, report, { capture: true, passive: true, signal: stop.signal });
  };

  on('pointerdown');
  on('wheel');
  on('beforeinput');
  // Ignores shortcuts, since a person who only passes this tab with Ctrl+Tab or Alt+Tab sends such keys.
  on('keydown', ({ ctrlKey, altKey, metaKey, key }) => !ctrlKey && !altKey && !metaKey && key !== 'Shift');
  // Requires real movement, since Chrome also reports a move when a page appears under a resting pointer.
  let start: PointerEvent | undefined;
  on('pointermove', (event) => {
    start ??= event;
    return Math.hypot(event.screenX - start.screenX, event.screenY - start.screenY) > 8;
  });
}
