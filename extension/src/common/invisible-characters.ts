/** Unicode's tag characters, and runs of variation selectors. No font draws them, and models read them as text. */
const SMUGGLED = /[\u{e0000}-\u{e007f}]|[\p{Variation_Selector}]{2,}/gu;

export function withoutSmuggledText(text: string): string {
  return /\udb40|[\ufe00-\ufe0f]/.test(text) ? text.replace(SMUGGLED, '') : text;
}
