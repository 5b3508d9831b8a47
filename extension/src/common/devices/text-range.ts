import type { TextRange } from '../../protocol/device-messages';

export function selectionOf({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): TextRange {
  return { tail: value.length - selectionEnd, length: selectionEnd - selectionStart };
}

/** Returns false, and changes nothing, if the text is too short to have that range. */
export function setSelection(area: HTMLTextAreaElement, { tail, length }: TextRange): boolean {
  const end = area.value.length - tail;
  if (end < length) return false;
  area.setSelectionRange(end - length, end);
  return true;
}
