import type { Line } from '../../protocol/page-calls/reading';
import { tidy } from './masking';

/** A node of the outline while it is still a tree. */
export interface Branch extends Omit<Line, 'depth' | 'ref'> {
  /** What gets the ref. Running text has none. */
  element?: Element;
  /** Of a text: it is all that some block holds. */
  isBoxed?: boolean;
  /** The tag and classes of the box that `card` numbers. */
  cardKind?: string;
  children: Branch[];
}

/** What is left of a sentence or a menu between its links. */
const PUNCTUATION = /^[\s.,:;|·•/()[\]、。]{1,3}$/;

const LARGEST_CARD = 12;
const LONGEST_LABEL = 40;

let cards = 0;

/** Collects one node's children, joining neighbouring text into runs. */
export class Siblings {
  private readonly branches: Branch[] = [];
  protected run = '';
  private runInView = false;
  private runIsHidden = false;

  get count(): number {
    return this.branches.length;
  }

  /** Notes that the branches from `start` on are all that one box holds. */
  endBox(start: number, box: Element, offersRef: boolean, isPart = false): void {
    const size = this.branches.length - start;
    const first = this.branches[start];
    if (!first || size > LARGEST_CARD) return;
    if (size > 1) {
      markCard(this.branches.slice(start), box);
    } else if (first.role === 'text' && !first.isBoxed) {
      first.isBoxed = true;
      // It may be a button whose listener cannot be seen.
      const isLabel = (first.value?.length ?? 0) <= LONGEST_LABEL && /^(div|span)$|-/.test(box.localName);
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

  add(branch: Branch): void {
    this.endRun();
    this.branches.push(branch);
  }

  /** A block begins or ends here. */
  breakText(): void {
    this.endRun();
  }

  finish(): Branch[] {
    this.endRun();
    return this.branches;
  }

  protected textOfRun(): string {
    const text = tidy(this.run);
    return PUNCTUATION.test(text) ? '' : text;
  }

  private endRun(): void {
    const value = /\S/.test(this.run) && this.textOfRun();
    const states = this.runIsHidden ? ['hidden'] : undefined;
    if (value) this.branches.push({ role: 'text', value, states, inView: this.runInView, children: [] });
    this.run = '';
    this.runInView = false;
  }
}

/** A card takes in its smaller boxes, but a box of like cards is a list of them. */
function markCard(branches: Branch[], box: Element): void {
  const isList = branches.some((a) => a.card && branches.some((b) => b.card !== a.card && b.cardKind === a.cardKind));
  if (isList) return;
  const [card, kind] = [++cards, `${box.localName} ${box.getAttribute('class')}`];
  for (const branch of branches) {
    branch.card = card;
    branch.cardKind = kind;
  }
}
