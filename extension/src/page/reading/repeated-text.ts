import type { OutlineNode } from './outline-tree';

// Removes text from the outline that only repeats a neighbour's or a parent's name.

/** Roles that are named by their own content. An equal text next to one is separate content, not its label. */
const SELF_NAMED = new Set(['button', 'link', 'clickable', 'heading', 'img', 'cell', 'gridcell', 'columnheader']);

/** Drops a text that only labels the node next to it, and an image that only repeats a neighbour's name. */
export function withoutRepeats(nodes: OutlineNode[]): OutlineNode[] {
  if (nodes.length < 2) return nodes;
  return nodes.filter((node, i) => {
    const neighbours = [nodes[i - 1], nodes[i + 1]].filter((each) => each !== undefined);
    if (node.role === 'text') return !neighbours.some(({ role, name }) => name === node.value && !SELF_NAMED.has(role));
    if (node.role !== 'img' || !isPlain(node)) return true;
    return !neighbours.some(({ role, name, value }) => role !== 'img' && (name || value) === node.name);
  });
}

/** Whether a node has only text: no control, no children and no click. */
export function isPlain({ role, states, children }: OutlineNode): boolean {
  return /^(text|img|heading|generic)$/.test(role) && children.length === 0 && !states?.includes('clickable');
}

/** Whether a child only repeats its parent's name. */
export function isPartOfName(child: OutlineNode, name: string, namedByContent: boolean): boolean {
  const text = child.name ?? child.value ?? '';
  if (!namedByContent) return child.role === 'text' && text === name;
  // A symbol such as × adds nothing to the name that the page gave the element.
  return isPlain(child) && (name.includes(text) || !/[\p{L}\p{N}]/u.test(text));
}
