import { isSteadyName } from '../../common/recipes/names';
import { MASK } from '../../common/secrets/mask';
import type { Traits } from '../../protocol/wire';
import { fits, holds } from '../dom';
import { attributeOf, dataOf, maskAddress, tidy } from '../reading/masking';
import { nameOf } from '../reading/names';
import { roleOf } from '../reading/roles';
import { visibleText } from '../reading/text';

/** Longer texts are left out rather than cut: half of a typed value would no longer be recognised as one. */
const LONGEST_NAME = 100;
const LONGEST_NEIGHBOUR = 60;
const LONGEST_HREF = 300;
const NEIGHBOURS_A_SIDE = 2;
const NODES_VISITED = 60;
const NOT_PROSE = 'script, style, textarea, select, [contenteditable]';

export function traitsOf(element: Element): Traits {
  const role = roleOf(element);
  const steady = (name: string) => [attributeOf(element, name) ?? ''].find(isSteadyName) ?? '';
  const isShort = !fits(element, NOT_PROSE) && element.textContent.trim().length <= LONGEST_NAME * 4;
  const text = isShort ? fitting(visibleText(element) || tidy(element.textContent), LONGEST_NAME) : '';
  return {
    tag: element.localName,
    role,
    name: fitting(nameOf(element, role), LONGEST_NAME) || text,
    id: steady('id'),
    text,
    field: steady('name'),
    href: fitting(hrefOf(element), LONGEST_HREF),
    neighbours: neighboursOf(element),
  };
}

/** Where a link leads, unless a script decides that. */
export function destinationOf(element: Element): string | undefined {
  if (!(element instanceof HTMLAnchorElement) || !/^https?:/.test(element.href)) return undefined;
  return /^#?$/.test(element.getAttribute('href') ?? '') ? undefined : element.href;
}

function hrefOf(element: Element): string {
  const href = maskAddress(destinationOf(element) ?? '');
  return href.startsWith(`${location.origin}/`) ? href.slice(location.origin.length) : href;
}

function neighboursOf(element: Element): string[] {
  const [before, after] = (['previousNode', 'nextNode'] as const).map((move) => {
    const walker = document.createTreeWalker(element.getRootNode(), NodeFilter.SHOW_TEXT);
    walker.currentNode = element;
    const nodes = Array.from({ length: NODES_VISITED }, () => walker[move]() as Text | null);
    return textsOf(nodes.values().filter((node): node is Text => node !== null && !holds(element, node)))
      .take(NEIGHBOURS_A_SIDE)
      .toArray();
  });
  return [before?.[0], after?.[0], before?.[1], after?.[1]].filter((text) => text !== undefined);
}

/** The short pieces of prose that an element shows. */
export function piecesIn(element: Element, most: number): string[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = Array.from({ length: NODES_VISITED }, () => walker.nextNode() as Text | null);
  return textsOf(nodes.values().filter((node) => node !== null))
    .take(most)
    .toArray();
}

function textsOf(nodes: IteratorObject<Text>): IteratorObject<string> {
  return nodes
    .filter(({ data, parentElement }) => /[\p{L}\d]/u.test(data) && !parentElement?.closest(NOT_PROSE))
    .filter(({ parentElement }) => parentElement?.checkVisibility())
    .map((node) => fitting(tidy(dataOf(node)), LONGEST_NEIGHBOUR))
    .filter(Boolean);
}

function fitting(text: string, longest: number): string {
  return text.length > longest || text.includes(MASK) ? '' : text;
}
