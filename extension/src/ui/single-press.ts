/**
 * Makes a double click, or Enter held down, one press. The first press redraws the page, so a second
 * would reach whichever button has taken that place. The system counts clicks, and starts again from
 * one when the pointer moves or pauses; a key's click has the count 0.
 */
export function ignoreRepeatedPresses(): void {
  addEventListener('click', (event) => event.detail > 1 && drop(event), true);
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && drop(event), true);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
