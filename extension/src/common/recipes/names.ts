/** What frameworks and bundlers make up, and make up anew with each build or each render. */
const GENERATED = [
  /[:«»]|^_r_|^_?R_/,
  /\d{3,}|[-_]\d+$|[-_]\d+[-_]/,
  /^(ember|mui|radix|react|headlessui|rc[-_]|ext-|yui|gwt-|ooui-|mat-|cdk-|svelte-|sc-|css-|jsx-|jss|emotion-|_aria|pv_id|v-\d)/i,
  /(^|[-_])(?=[a-z]*\d[a-z\d]*[a-z])[a-z\d]{5,}($|[-_])/i,
  /(^|[-_])(?=[a-f]*\d)[a-f\d]{6,}($|[-_])/i,
];

/** Whether an id, a class or a field's name looks chosen by a person, and so likely to last. */
export function isSteadyName(name: string): boolean {
  return /^[\p{L}_][^\s{}•]{0,59}$/u.test(name) && !GENERATED.some((pattern) => pattern.test(name));
}

export function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

export function escaped(text: string): string {
  return text.replace(/["\\]/g, '\\$&');
}

/**
 * Attribute tests for a link. Its end comes before the whole of it, since the end tells what the link
 * does, while the beginning tells to what: `/ada/notes/issues/new`, `?title=Apple&action=history`.
 */
export function tailsOf(href: string): string[] {
  if (/^(#?$|javascript:)/i.test(href)) return [];
  const ends = href.includes('?') ? [/(?<=[?&])[^?&]+$/] : [/\/[^/]+\/?$/, /\/[^/]+\/[^/]+\/?$/];
  const tails = ends.flatMap((end) => end.exec(href)?.[0] ?? []).filter((tail) => tail !== href);
  const hasNumber = (text: string) => /(^|[/=])\d+($|[/&#])/.test(text);
  return [
    ...tails.filter((tail) => !hasNumber(tail)).map((tail) => `[href$=${quoted(tail)}]`),
    ...(hasNumber(href) ? [] : [`[href=${quoted(href)}]`]),
  ];
}

/** Whether a locator goes by where an element is, which says nothing of what it is. */
export function isPositional(locator: string): boolean {
  return /:(nth|first|last)-/.test(locator);
}

const GRAVE =
  /^\W*(yes\W+)?(pay|send|delete|confirm|buy|purchase|remove|erase|destroy|transfer|publish|unsubscribe|donate|book now|order now|(place|complete|submit|cancel) (\w+ )?(order|purchase|payment|booking|subscription))\b/i;

/** Whether a control's words promise something that cannot be taken back. */
export function readsGrave(words: string): boolean {
  return GRAVE.test(words);
}
