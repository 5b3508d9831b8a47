import type { Line } from '../../protocol/page-calls/reading';
import { maskAndTidy } from './masking';

/** A node of the outline, before the tree is flattened into lines. */
export interface OutlineNode extends Omit<Line, 'depth' | 'ref'> {
  /** The element that gets the ref. Plain text has none. */
  element?: Element;
  /** For a text node: it is the entire content of a block. */
  isBoxed?: boolean;
  /** The tag and classes of the box that has the number `card`. */
  cardKind?: string;
  children: OutlineNode[];
}

/** Separators that are left between the links of a sentence or a menu. */
const PUNCTUATION = /^[\s.,:;|·•/()[\]、。]{1,3}$/;

const MAX_CARD_NODES = 12;
const MAX_LABEL_LENGTH = 40;

let cards = 0;

/** Collects one node's children, joining neighbouring text into runs. */
export class SiblingCollector {
  private readonly nodes: OutlineNode[] = [];
  protected run = '';
  private runInView = false;
  private runIsHidden = false;

  get count(): number {
    return this.nodes.length;
  }

  /** Records that the nodes from `start` on are the entire content of `box`. */
  endBox(start: number, box: Element, offersRef: boolean, isPart = false): void {
    const size = this.nodes.length - start;
    const first = this.nodes[start];
    if (!first || size > MAX_CARD_NODES) return;
    if (size > 1) {
      markCard(this.nodes.slice(start), box);
    } else if (first.role === 'text' && !first.isBoxed) {
      first.isBoxed = true;
      // A short text in its own box gets a ref, since it may be a button whose listener cannot be detected.
      const isLabel = (first.value?.length ?? 0) <= MAX_LABEL_LENGTH && /^(div|span)$|-/.test(box.localName);
      if (isPart || (offersRef && isLabel && !first.states)) first.element = box;
    }
  }

  addText(text: string, inView: boolean, isHidden = false): void {
    if (isHidden !== this.runIsHidden && /\S/.test(text)) {
      this.endRun();
      this.runIsHidden = isHidden;
    }
    this.run += text;
    this.runInView ||= inView;
  }

  add(node: OutlineNode): void {
    this.endRun();
    this.nodes.push(node);
  }

  /** Ends the current run of text, at the start or end of a block. */
  breakText(): void {
    this.endRun();
  }

  finish(): OutlineNode[] {
    this.endRun();
    return this.nodes;
  }

  protected textOfRun(): string {
    const text = maskAndTidy(this.run);
    return PUNCTUATION.test(text) ? '' : text;
  }

  private endRun(): void {
    const value = /\S/.test(this.run) && this.textOfRun();
    const states = this.runIsHidden ? ['hidden'] : undefined;
    if (value) this.nodes.push({ role: 'text', value, states, inView: this.runInView, children: [] });
    this.run = '';
    this.runInView = false;
  }
}

/**
 * Marks the nodes as one card, replacing any smaller cards in it. A box of similar cards is a list, and is not marked.
 */
function markCard(nodes: OutlineNode[], box: Element): void {
  const isList = nodes.some((a) => a.card && nodes.some((b) => b.card !== a.card && b.cardKind === a.cardKind));
  if (isList) return;
  const [card, kind] = [++cards, `${box.localName} ${box.getAttribute('class')}`];
  for (const node of nodes) {
    node.card = card;
    node.cardKind = kind;
  }
}
