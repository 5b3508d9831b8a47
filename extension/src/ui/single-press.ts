/**
 * Treats a double click, or Enter held down, as one press. The first press re-renders the page, so a second would hit
 * whichever button is then in that place. The click count (`detail`) restarts at 1 when the pointer moves or pauses,
 * and is 0 for a click from the keyboard.
 */
export function ignoreRepeatedPresses(): void {
  addEventListener('click', (event) => event.detail > 1 && drop(event), true);
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && drop(event), true);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
