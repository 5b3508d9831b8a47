// Lets an outline leave out the items of a long list that no reply has room for, and still notice when one changes.

import { overlaps } from '../../common/box';
import type { Box, ListItem } from '../../protocol/page-calls/reading';
import { cachePerTask } from '../secrets/cache-per-task';
import { focusedElement } from './flat-tree';
import type { OutlineNode } from './outline-tree';

/** A shorter list is read quickly enough. */
const MIN_ITEMS = 300;
/** As many tokens as a reply holds. */
const REPLY_TOKENS = 3800;
/** Low estimates, so that at least a reply's worth is read. */
const [TOKENS_PER_LINE, TOKENS_PER_REF, CHARACTERS_PER_TOKEN] = [4, 6, 5];
/** An item that has changed is read for longer than a call can take, so that the call's reply can show it. */
const CHANGED_FOR_MS = 60_000;
/** These can show anywhere on the screen, wherever their item is. */
const FLOATING = 'dialog[open], [aria-modal=true], :popover-open, iframe';
/** Its content may be in a shadow root, which the markup leaves out. */
const CUSTOM_ELEMENT = /<[a-z][a-z\d]*-/;

interface ItemState extends ListItem {
  /** The markup, and the values of the fields. */
  content: string;
  changedAt: number;
}

const states = new WeakMap<Element, ItemState>();
const knownLists = new WeakSet<Element>();
const checkedLists = cachePerTask((_: Document) => new Set<Element | null>());
let lastId = 0;

/** Keeps a function's result for an item of a long list, for as long as each outline finds the item unchanged. */
export function cacheWhileUnchanged<V>(compute: (element: Element) => V): (element: Element) => V {
  const results = new WeakMap<ItemState, V>();
  return (element) => {
    const state = checkedLists(document).has(element.parentElement) ? states.get(element) : undefined;
    if (!state) return compute(element);
    if (!results.has(state)) results.set(state, compute(element));
    return results.get(state) as V;
  };
}

export function isLongList(element: Element, children: readonly Node[]): boolean {
  const middle = children.length >= MIN_ITEMS && element.children[MIN_ITEMS - 1];
  // Inline pieces, as of highlighted code, join into one text. A cell that spans rows shifts the cells below it.
  if (!middle || /^(inline|contents)$/.test(getComputedStyle(middle).display)) return false;
  return !element.querySelector('[rowspan]:not([rowspan="1"])');
}

/** Decides which items of one list a traversal reads: the first ones, those from the viewport on, and changed ones. */
export class LongList {
  readonly #isKnown: boolean;
  readonly #fieldValues = new Map<Element, string>();
  readonly #alwaysRead: Set<Element | undefined>;
  #tokensLeft = REPLY_TOKENS;
  #changedTokensLeft = REPLY_TOKENS;
  #tokensInView = 0;
  #isBelowView = false;

  /** @param visibleArea the part of the viewport that can show the list */
  constructor(
    private readonly list: Element,
    private readonly visibleArea: Box | undefined,
    private readonly readsAll: boolean,
  ) {
    this.#isKnown = knownLists.has(list);
    knownLists.add(list);
    checkedLists(document).add(list);
    for (const field of list.querySelectorAll<HTMLInputElement>('input, select, textarea')) {
      const item = this.#itemOf(field) ?? field;
      this.#fieldValues.set(item, `${this.#fieldValues.get(item) ?? ''} ${field.checked} ${field.value}`);
    }
    this.#alwaysRead = new Set(
      [...list.querySelectorAll(FLOATING), focusedElement()].map((each) => this.#itemOf(each)),
    );
  }

  /** The item's nodes, from `read` or else one that stands for them. */
  nodesOf(element: Element, read: () => OutlineNode[]): { item: ListItem; nodes: OutlineNode[] } {
    const markup = element.outerHTML;
    const { id, revision, changedAt } = this.#update(element, markup);
    const item = { id, revision };
    const isInView = !this.readsAll && this.#isInView(element);
    if (isInView) this.#tokensLeft = Math.max(this.#tokensLeft, REPLY_TOKENS - this.#tokensInView);
    const hasChanged = changedAt > performance.now() - CHANGED_FOR_MS && this.#changedTokensLeft > 0;
    const isWanted = this.readsAll || isInView || hasChanged || this.#tokensLeft > 0;
    if (!isWanted && !this.#alwaysRead.has(element) && !CUSTOM_ELEMENT.test(markup) && element.checkVisibility()) {
      return { item, nodes: [{ role: 'unread', value: id, children: [] }] };
    }
    const nodes = read();
    const tokens = tokensOf(nodes);
    this.#tokensLeft -= tokens;
    if (isInView) this.#tokensInView += tokens;
    if (hasChanged) this.#changedTokensLeft -= tokens;
    return { item, nodes };
  }

  #update(element: Element, markup: string): ItemState {
    const content = markup + (this.#fieldValues.get(element) ?? '');
    const state = states.get(element);
    if (state?.content === content) return state;
    const updated = {
      id: state?.id ?? `${globalThis.batonEngine?.refPrefix}${++lastId}`,
      revision: (state?.revision ?? 0) + 1,
      content,
      changedAt: this.#isKnown ? performance.now() : -Infinity,
    };
    states.set(element, updated);
    return updated;
  }

  /** Measuring is slow, and the rows of a table that follow one below the viewport are below it too. */
  #isInView(element: Element): boolean {
    const { visibleArea } = this;
    if (!visibleArea || this.#isBelowView) return false;
    const box = element.getBoundingClientRect();
    this.#isBelowView = box.y > visibleArea.y + visibleArea.height && getComputedStyle(element).display === 'table-row';
    return overlaps(box, visibleArea);
  }

  #itemOf(element: Element | null | undefined): Element | undefined {
    let item = element ?? undefined;
    while (item && item.parentElement !== this.list) item = item.parentElement ?? undefined;
    return item;
  }
}

function tokensOf(nodes: readonly OutlineNode[]): number {
  return nodes.reduce((sum, { element, name = '', value = '', children }, index) => {
    // A node's first text is printed on the node's line.
    const line = element ? TOKENS_PER_LINE + TOKENS_PER_REF : index === 0 ? 1 : TOKENS_PER_LINE;
    return sum + line + (name.length + value.length) / CHARACTERS_PER_TOKEN + tokensOf(children);
  }, 0);
}
