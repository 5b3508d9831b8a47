import type { Branch } from './outline-tree';

/** Their names are their own words, so a like text beside one is another fact and no label. */
const SELF_NAMED = new Set(['button', 'link', 'clickable', 'heading', 'img', 'cell', 'gridcell', 'columnheader']);

/** Drops a text that only labels the node next to it, and a picture that only illustrates it. */
export function withoutRepeats(branches: Branch[]): Branch[] {
  if (branches.length < 2) return branches;
  return branches.filter((branch, i) => {
    const neighbours = [branches[i - 1], branches[i + 1]].filter((each) => each !== undefined);
    if (branch.role === 'text')
      return !neighbours.some(({ role, name }) => name === branch.value && !SELF_NAMED.has(role));
    if (branch.role !== 'img' || !isPlain(branch)) return true;
    return !neighbours.some(({ role, name, value }) => role !== 'img' && (name || value) === branch.name);
  });
}

/** Whether a node offers nothing but words. */
export function isPlain({ role, states, children }: Branch): boolean {
  return /^(text|img|heading|generic)$/.test(role) && children.length === 0 && !states?.includes('clickable');
}

/** Whether a child says nothing that its parent's name does not. */
export function isPartOfName(child: Branch, name: string, namedByContent: boolean): boolean {
  const text = child.name ?? child.value ?? '';
  if (!namedByContent) return child.role === 'text' && text === name;
  // A sign such as × adds nothing to the name that the page gave it.
  return isPlain(child) && (name.includes(text) || !/[\p{L}\p{N}]/u.test(text));
}
