// Detects that a page has consumed typed text, as a barcode field or a tag input does, so that it is not typed again.
import { textIn } from '../../secrets/controls';

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

let checkConsumed = () => false;
let checkReordered = () => false;

export function watchInputConsumption(field: Element, text: string, signal: AbortSignal): void {
  const words = wordsIn(text);
  const [first] = words;
  const root = field.getRootNode();
  const around = root instanceof Document ? root.body : root;
  const countOccurrences = () => (first ? (around?.textContent ?? '').toLowerCase().split(first).length : 0);
  const initialOccurrences = countOccurrences();
  let wasHeld = false;
  // A capturing listener on the window sees the text before the page's handlers can clear the field.
  const checkHeld = () => {
    wasHeld ||= first !== undefined && wordsIn(textIn(field)).join('') === words.join('');
  };
  addEventListener('input', checkHeld, { capture: true, signal });
  checkConsumed = () => (wasHeld && textIn(field) === '') || countOccurrences() > initialOccurrences;
  checkReordered = () => {
    const [held, typed] = [wordsIn(textIn(field)).join(''), words.join('')];
    return held !== typed && [...held].sort().join('') === [...typed].sort().join('');
  };
}

/** Whether the field last typed into held the text and was emptied, or the page now shows the text elsewhere. */
export const wasInputConsumed = () => checkConsumed();

/** Whether the field holds the typed characters in another order, as after an input mask has moved the caret. */
export const wasInputReordered = () => checkReordered();
