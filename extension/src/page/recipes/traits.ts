import { isStableName } from '../../common/recipes/names';
import { MASK } from '../../common/secrets/mask';
import type { Traits } from '../../protocol/wire';
import { containsNode, matchesSelector } from '../dom';
import { maskAndTidy, maskedAttribute, maskedData, maskPageUrl } from '../reading/masking';
import { nameOf } from '../reading/names';
import { roleOf } from '../reading/roles';
import { visibleText } from '../reading/text';

// Reads an element's fingerprint, by which a recipe finds the element again when its locators fail.

/** Longer texts are left out rather than truncated, since half of a typed value could not be recognised and removed. */
const MAX_NAME_LENGTH = 100;
const MAX_NEIGHBOUR_LENGTH = 60;
const MAX_HREF_LENGTH = 300;
const NEIGHBOURS_PER_SIDE = 2;
const MAX_NODES_VISITED = 60;
const NOT_PROSE = 'script, style, textarea, select, [contenteditable]';

export function traitsOf(element: Element): Traits {
  const role = roleOf(element);
  const stableAttribute = (name: string) => [maskedAttribute(element, name) ?? ''].find(isStableName) ?? '';
  const isShort =
    !matchesSelector(element, NOT_PROSE) &&
    !element.querySelector('[contenteditable]') &&
    element.textContent.trim().length <= MAX_NAME_LENGTH * 4;
  const text = isShort
    ? ifShortAndUnmasked(visibleText(element) || maskAndTidy(element.textContent), MAX_NAME_LENGTH)
    : '';
  return {
    tag: element.localName,
    role,
    name: ifShortAndUnmasked(nameOf(element, role), MAX_NAME_LENGTH) || text,
    id: stableAttribute('id'),
    text,
    field: stableAttribute('name'),
    href: ifShortAndUnmasked(hrefOf(element), MAX_HREF_LENGTH),
    neighbours: neighboursOf(element),
  };
}

/** Where a link leads, unless a script decides that. */
export function destinationOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement) || !/^https?:/.test(element.href)) return undefined;
  return /^#?$/.test(element.getAttribute('href') ?? '') ? undefined : element.href;
}

function hrefOf(element: Element): string {
  const href = maskPageUrl(destinationOf(element) ?? '');
  return href.startsWith(`${location.origin}/`) ? href.slice(location.origin.length) : href;
}

function neighboursOf(element: Element): string[] {
  const [before, after] = (['previousNode', 'nextNode'] as const).map((move) => {
    const walker = document.createTreeWalker(element.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = element;
    const nodes = Array.from({ length: MAX_NODES_VISITED }, () => walker[move]() as Text | null);
    return textsOf(nodes.values().filter((node): node is Text => node !== null && !containsNode(element, node)))
      .take(NEIGHBOURS_PER_SIDE)
      .toArray();
  });
  return [before?.[0], after?.[0], before?.[1], after?.[1]].filter((text) => text !== undefined);
}

/** The short pieces of prose that an element shows. */
export function shortTextsIn(element: Element, limit: number, isSkipped?: (node: Text) => boolean): string[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = Array.from({ length: MAX_NODES_VISITED }, () => walker.nextNode() as Text | null);
  return textsOf(nodes.values().filter((node): node is Text => node !== null && !isSkipped?.(node)))
    .take(limit)
    .toArray();
}

function textsOf(nodes: IteratorObject<Text>): IteratorObject<string> {
  return nodes
    .filter(({ data, parentElement }) => /[\p{L}\d]/u.test(data) && !parentElement?.closest(NOT_PROSE))
    .filter(({ parentElement }) => parentElement?.checkVisibility())
    .map((node) => ifShortAndUnmasked(maskAndTidy(maskedData(node)), MAX_NEIGHBOUR_LENGTH))
    .filter(Boolean);
}

function ifShortAndUnmasked(text: string, maxLength: number): string {
  return text.length > maxLength || text.includes(MASK) ? '' : text;
}
