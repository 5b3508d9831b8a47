// Matches an agent's CSS selectors. The browser's own engine would leak secrets through `[value^=h]` or `:valid`. This
// one sees only the masked values that the adapter gives it, and its combinators cross shadow roots.

import { compile, type Options } from 'css-select';
import { CommandError } from '../../protocol/failure';
import { isBanner } from '../banner/shared-host';
import { matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { isSecretField } from '../secrets/fields';
import { shadowRootOf } from './flat-tree';
import { maskedAttribute, maskedData } from './masking';
import { comparable, visibleText, wholeText } from './text';
import { isVisible } from './visibility';

const childrenOf = cachePerTask((node: Node): Node[] => {
  if (!(node instanceof Element)) return [...node.childNodes];
  if (isBanner(node) || isSecretField(node)) return [];
  return [...(shadowRootOf(node)?.childNodes ?? []), ...node.childNodes];
});

const siblingsIn = cachePerTask((parent: Node | null): Node[] => [...(parent?.childNodes ?? [])]);

const options: Options<Node, Element> = {
  relativeSelector: false,
  adapter: {
    isTag: (node) => node instanceof Element,
    getName: (element) => element.localName.toLowerCase(),
    getAttributeValue: maskedAttribute,
    hasAttrib: (element, name) => element.hasAttribute(name) && !(name === 'checked' && isSecretField(element)),
    getChildren: childrenOf,
    getParent: ({ parentNode }) => (parentNode instanceof ShadowRoot ? parentNode.host : parentNode),
    getSiblings: (node) => siblingsIn(node.parentNode),
    prevElementSibling: (node) => (node as Element).previousElementSibling,
    getText: (node) => (node instanceof Text ? maskedData(node) : node instanceof Element ? wholeText(node) : ''),
    removeSubsets: (nodes) => nodes,
    isHovered: (element) => matchesSelector(element, ':hover:nth-child(n)'),
  },
  pseudos: {
    // The library's own `:checked` reads the attribute, and can be overridden only by an alias to another selector.
    checked: ':checked-now',
    'checked-now': (element) => matchesSelector(element, ':checked') && !isSecretField(element),
    focus: (element) => matchesSelector(element, ':focus'),
    'focus-within': (element) => matchesSelector(element, ':focus-within'),
    modal: (element) => matchesSelector(element, ':modal'),
    open: (element) => matchesSelector(element, ':open'),
    visible: (element) => isVisible(element),
    'has-text': (element, text) => comparable(visibleText(element)).includes(wordsIn(text)),
    'text-is': (element, text) => comparable(visibleText(element)) === wordsIn(text),
  },
};

function wordsIn(argument: string | null | undefined): string {
  return comparable(argument?.replace(/^(["'])(.*)\1$/s, '$2') ?? '');
}

/** The elements that match a selector, in the document and all its shadow roots. */
export function selectAll(selector: string): Element[] {
  const matches = compiled(selector);
  const found: Element[] = [];
  const search = (node: Node) => {
    if (!(node instanceof Element) || isBanner(node)) return;
    if (matches(node)) found.push(node);
    childrenOf(node).forEach(search);
  };
  search(document.documentElement);
  return found;
}

function compiled(selector: string): (element: Element) => boolean {
  try {
    return compile(selector, options);
  } catch {
    throw new CommandError(
      'invalid_argument',
      'That is not a CSS selector, or it has a pseudo-element or a pseudo-class such as :valid that could tell a secret. Use a ref from a snapshot (e12), simpler CSS, role=button[name="Search"] or text=Search.',
    );
  }
}
