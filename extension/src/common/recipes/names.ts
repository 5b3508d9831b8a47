import { IRREVERSIBLE_PHRASE_PATTERN } from '../../protocol/rules';

// Judges the names and labels of elements for recipes, and builds parts of selectors.

/** Names that frameworks and bundlers generate, and that change with each build or render. */
const GENERATED = [
  /[:«»]|^_r_|^_?R_/,
  /\d{3,}|[-_]\d+$|[-_]\d+[-_]/,
  /^(ember|mui|radix|react|headlessui|rc[-_]|ext-|yui|gwt-|ooui-|mat-|cdk-|svelte-|sc-|css-|jsx-|jss|emotion-|_aria|pv_id|v-\d)/i,
  /(^|[-_])(?=[a-z]*\d[a-z\d]*[a-z])[a-z\d]{5,}($|[-_])/i,
  /(^|[-_])(?=[a-f]*\d)[a-f\d]{6,}($|[-_])/i,
];

/** Whether an id, a class or a field's name looks written by a person, and so is likely to stay the same. */
export function isStableName(name: string): boolean {
  return /^[\p{L}_][^\s{}•]{0,59}$/u.test(name) && !GENERATED.some((pattern) => pattern.test(name));
}

export function quoted(text: string): string {
  return `"${escapeQuotes(text)}"`;
}

export function escapeQuotes(text: string): string {
  return text.replace(/["\\]/g, '\\$&');
}

/**
 * CSS attribute selectors for a link. Suffix matches come before the whole href, since the end of a URL says what the
 * link does, while the start says to which record: `/ada/notes/issues/new`, `?title=Apple&action=history`.
 */
export function hrefSelectors(href: string): string[] {
  if (/^(#?$|javascript:)/i.test(href)) return [];
  const ends = href.includes('?') ? [/(?<=[?&])[^?&]+$/] : [/\/[^/]+\/?$/, /\/[^/]+\/[^/]+\/?$/];
  const suffixes = ends.flatMap((end) => end.exec(href)?.[0] ?? []).filter((suffix) => suffix !== href);
  const hasNumber = (text: string) => /(^|[/=])\d+($|[/&#])/.test(text);
  return [
    ...suffixes.filter((suffix) => !hasNumber(suffix)).map((suffix) => `[href$=${quoted(suffix)}]`),
    ...(hasNumber(href) ? [] : [`[href=${quoted(href)}]`]),
  ];
}

/** Whether a locator selects by position, which says nothing about what the element is. */
export function isPositional(locator: string): boolean {
  return /:(nth|first|last)-/.test(locator);
}

const IRREVERSIBLE_LABEL = new RegExp(`^\\W*(yes\\W+)?${IRREVERSIBLE_PHRASE_PATTERN}\\b`, 'i');

/** Whether a control's label suggests an action that cannot be undone. */
export function isIrreversibleLabel(words: string): boolean {
  return IRREVERSIBLE_LABEL.test(words);
}
