// A phone's keyboard covers the page, and the browser then scrolls the page to the focused input. The view follows the
// part that is left, so that the site's origin stays in sight.

/** Less than this is a toolbar that has slid in. */
const MIN_KEYBOARD_PX = 120;

export function isKeyboardOpen(): boolean {
  const viewport = visualViewport;
  // A page that the person has pinched has a smaller viewport too.
  return (
    viewport !== null &&
    viewport.scale < 1.01 &&
    document.documentElement.clientHeight - viewport.height > MIN_KEYBOARD_PX
  );
}

/** Keeps an element in the part of the screen above the keyboard, until the returned function is called. */
export function stayAboveKeyboard(element: HTMLElement): () => void {
  const place = () => {
    const isOpen = isKeyboardOpen();
    element.classList.toggle('typing', isOpen);
    element.style.top = isOpen ? `${visualViewport?.offsetTop}px` : '';
    element.style.height = isOpen ? `${visualViewport?.height}px` : '';
  };
  const stop = new AbortController();
  for (const type of ['resize', 'scroll']) visualViewport?.addEventListener(type, place, { signal: stop.signal });
  return () => stop.abort();
}
