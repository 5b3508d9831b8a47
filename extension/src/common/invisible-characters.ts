/**
 * Unicode tag characters and runs of variation selectors. They are invisible to a person, but models read them as text.
 */
const INVISIBLE_TEXT = /[\u{e0000}-\u{e007f}]|[\p{Variation_Selector}]{2,}/gu;

export function withoutInvisibleText(text: string): string {
  return /\udb40|[\ufe00-\ufe0f]/.test(text) ? text.replace(INVISIBLE_TEXT, '') : text;
}
