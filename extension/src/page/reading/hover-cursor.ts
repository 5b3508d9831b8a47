// Finds `:hover { cursor: pointer }` rules in style sheets, since computed styles show them only during a hover.
import { cachePerTask } from '../secrets/cache-per-task';

const selectorsBySheet = new WeakMap<CSSStyleSheet, { rules: number; selectors: string[] }>();

/** Whether the pointer would become a hand over this element. */
export function hasHoverCursor(element: Element): boolean {
  return matchesIn(element.getRootNode() as Document | ShadowRoot).has(element);
}

const matchesIn = cachePerTask((root: Document | ShadowRoot): Set<Element> => {
  const selectors = [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(selectorsOf);
  // Within :is(), a selector that cannot be parsed matches nothing.
  return new Set(selectors.length > 0 ? root.querySelectorAll(`:is(${selectors.join()})`) : []);
});

function selectorsOf(sheet: CSSStyleSheet): string[] {
  let rules: CSSRuleList;
  try {
    rules = sheet.cssRules;
  } catch {
    return []; // The sheet of another origin cannot be read.
  }
  const known = selectorsBySheet.get(sheet);
  if (known?.rules === rules.length) return known.selectors;
  const selectors = selectorsIn(rules, ':root');
  selectorsBySheet.set(sheet, { rules: rules.length, selectors });
  return selectors;
}

function selectorsIn(rules: CSSRuleList, parent: string): string[] {
  return [...rules].flatMap((rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? selectorsOf(rule.styleSheet) : [];
    if (!(rule instanceof CSSStyleRule))
      return rule instanceof CSSGroupingRule ? selectorsIn(rule.cssRules, parent) : [];
    const isHand = rule.style.cursor === 'pointer';
    if (!isHand && rule.cssRules.length === 0) return [];
    const selector = rule.selectorText.replaceAll('&', `:is(${parent})`);
    const own = isHand && /(?<!\\):hover/.test(selector) ? [selector.replace(/(?<!\\):hover/g, ':is(*)')] : [];
    return [...own, ...selectorsIn(rule.cssRules, selector)];
  });
}
