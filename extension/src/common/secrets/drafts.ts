import { cardNumbersIn } from './cards';
import { type Entry, piecesOf, type ValueClass } from './values';

interface Draft {
  readonly entries: Entry[];
  readonly id: string;
  readonly text: string;
  /** What earlier entries of the field have for good. A long message would otherwise be kept again at each line. */
  readonly kept: ReadonlySet<string>;
  isFinished: boolean;
}

/**
 * Turns the texts that fields go through, key by key, into entries: one for each value that the person arrived at,
 * and none for the prefixes on the way. Any text may be the last, since a page can submit and leave at any key.
 */
export class Drafts<Field> {
  readonly #open = new Map<Field, Draft>();
  #count = 0;

  /** @param prefix sets this hold's entries in this document apart from all others in the vault */
  constructor(private readonly prefix: string) {}

  /** Notes a field's text, and returns the entries to store if it is news. */
  note(field: Field, text: string, valueClass: ValueClass, fingerprint?: string): Entry[] {
    const last = this.#open.get(field);
    const [before] = last?.entries ?? [];
    const isSameClass = !before || before.class === valueClass;
    if (text === (last?.text ?? '') && fingerprint === before?.fingerprint && isSameClass) return [];
    const goesOn = last && !last.isFinished && continues(last.text, text);
    const id = goesOn ? last.id : `${this.prefix}-${this.#count++}`;
    const kept = new Set(isSameClass ? [...(last?.kept ?? []), ...(goesOn ? [] : (before?.values ?? []))] : []);
    const values = piecesOf(text).filter((piece) => !kept.has(piece));
    const entries: Entry[] = [{ id, class: valueClass, values, fingerprint }];
    // A card number is a secret in whatever field it is typed.
    const cards = valueClass === 'secret' ? [] : values.flatMap(cardNumbersIn);
    if (cards.length > 0 || (goesOn && last.entries.length > 1)) {
      entries.push({ id: `${id}-cards`, class: 'secret', values: cards });
    }
    this.#open.set(field, { entries, id, text, kept, isFinished: false });
    return entries;
  }

  /** The field's text may have been sent, so it is kept whatever becomes of the field. */
  finish(field: Field): void {
    const last = this.#open.get(field);
    if (last) last.isFinished = true;
  }

  /** The latest entries of every field. */
  latest(): Entry[] {
    return [...this.#open.values()].flatMap(({ entries }) => entries);
  }
}

/** True if at most one letter or digit was lost. Input masks move the punctuation about and change the case. */
function continues(earlier: string, later: string): boolean {
  const [before, after] = [bare(earlier), bare(later)];
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return head + tail >= before.length - 1;
}

function bare(text: string): string {
  return text.replace(/[\s_()./-]/g, '').toLowerCase();
}
