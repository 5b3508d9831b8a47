import type { PageInput } from '../protocol/device-messages';

// Turns a change of a native input's text into the input that makes the same change in the page.

/** For a field whose whole text can be selected and replaced. Typing at its end stays typing, as input masks expect. */
export function editOfField(fieldId: string, before: string, after: string): PageInput {
  const { erase, text } = editAtEnd(before, after);
  const isTyping = before !== '' && after !== '' && (erase === 0 || (erase === 1 && text === ''));
  return isTyping ? { type: 'type', fieldId, erase, text } : { type: 'replace', fieldId, text: after };
}

/** For a textarea. `caret` is where the change ends in `after`, which decides between equal neighbours. */
export function editOfTextarea(fieldId: string, before: string, after: string, caret: number): PageInput {
  let tail = 0;
  const maxTail = Math.min(before.length, after.length - caret);
  while (tail < maxTail && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  while (splitsCharacter(before, before.length - tail) || splitsCharacter(after, after.length - tail)) tail--;

  let head = 0;
  const maxHead = Math.min(before.length, after.length) - tail;
  while (head < maxHead && before[head] === after[head]) head++;
  while (splitsCharacter(before, head) || splitsCharacter(after, head)) head--;

  const range = { tail, length: before.length - tail - head };
  return { type: 'splice', fieldId, range, text: after.slice(head, after.length - tail) };
}

function splitsCharacter(text: string, index: number): boolean {
  return (new Intl.Segmenter().segment(text).containing(index)?.index ?? index) !== index;
}

/** The presses of Backspace, and the text to type after them, that turn `before` into `after`. */
export function editAtEnd(before: string, after: string): { erase: number; text: string } {
  const [old, wanted] = [charactersOf(before), charactersOf(after)];
  const difference = old.findIndex((character, index) => character !== wanted[index]);
  const kept = difference < 0 ? old.length : difference;
  return { erase: old.length - kept, text: wanted.slice(kept).join('') };
}

/** One press of Backspace deletes a whole emoji. */
function charactersOf(text: string): string[] {
  return Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
}
