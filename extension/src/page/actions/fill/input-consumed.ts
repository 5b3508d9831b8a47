// Signs that a page has used what was typed, as a scan field or a tag input does, and must not get it again.
import { textIn } from '../../secrets/controls';

const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

let hasSigns = () => false;
let hasJumble = () => false;

export function watchUptake(field: Element, text: string, signal: AbortSignal): void {
  const words = wordsIn(text);
  const [first] = words;
  const root = field.getRootNode();
  const around = root instanceof Document ? root.body : root;
  const echoes = () => (first ? (around?.textContent ?? '').toLowerCase().split(first).length : 0);
  const echoesAtFirst = echoes();
  let wasHeld = false;
  // At the window, the text is seen before the page's handlers can take it out of the field.
  const look = () => {
    wasHeld ||= first !== undefined && wordsIn(textIn(field)).join('') === words.join('');
  };
  addEventListener('input', look, { capture: true, signal });
  hasSigns = () => (wasHeld && textIn(field) === '') || echoes() > echoesAtFirst;
  hasJumble = () => {
    const [held, typed] = [wordsIn(textIn(field)).join(''), words.join('')];
    return held !== typed && [...held].sort().join('') === [...typed].sort().join('');
  };
}

/** Whether the field last typed into held the text and was emptied, or the page now shows the text elsewhere. */
export const wasTakenUp = () => hasSigns();

/** Whether it holds the typed characters in another order, as a mask that moves the caret leaves them. */
export const wasJumbled = () => hasJumble();
