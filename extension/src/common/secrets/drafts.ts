import { cardNumbersIn } from './cards';
import { type Entry, splitIntoValues, type ValueClass } from './values';

interface Draft {
  readonly entries: Entry[];
  readonly id: string;
  readonly text: string;
  /**
   * Values that the field's earlier entries already store. Without this, a long message is stored again at each line.
   */
  readonly storedValues: ReadonlySet<string>;
  isFinished: boolean;
}

/**
 * Turns the successive texts of fields, reported at each key, into vault entries: one for each value that the person
 * completed, and none for its prefixes. Any text may be the last, since a page can submit and navigate at any key.
 */
export class Drafts<Field> {
  readonly #open = new Map<Field, Draft>();
  #count = 0;

  /** @param prefix makes the entry ids of this hold and document unique in the vault */
  constructor(private readonly prefix: string) {}

  /** Records a field's text. Returns the entries to store, or none if nothing has changed. */
  record(field: Field, text: string, valueClass: ValueClass, fingerprint?: string): Entry[] {
    const last = this.#open.get(field);
    const [before] = last?.entries ?? [];
    const isSameClass = !before || before.class === valueClass;
    if (text === (last?.text ?? '') && fingerprint === before?.fingerprint && isSameClass) return [];
    const continuesDraft = last && !last.isFinished && isContinuation(last.text, text);
    const id = continuesDraft ? last.id : `${this.prefix}-${this.#count++}`;
    const storedValues = new Set(
      isSameClass ? [...(last?.storedValues ?? []), ...(continuesDraft ? [] : (before?.values ?? []))] : [],
    );
    const values = splitIntoValues(text).filter((piece) => !storedValues.has(piece));
    const entries: Entry[] = [{ id, class: valueClass, values, fingerprint }];
    // A card number is a secret in whatever field it is typed.
    const cards = valueClass === 'secret' ? [] : values.flatMap(cardNumbersIn);
    if (cards.length > 0 || (continuesDraft && last.entries.length > 1)) {
      entries.push({ id: `${id}-cards`, class: 'secret', values: cards });
    }
    this.#open.set(field, { entries, id, text, storedValues, isFinished: false });
    return entries;
  }

  /** Call when the field's text may have been submitted. Later edits then start a new entry instead of replacing it. */
  finish(field: Field): void {
    const last = this.#open.get(field);
    if (last) last.isFinished = true;
  }

  /** The latest entries of every field. */
  latest(): Entry[] {
    return [...this.#open.values()].flatMap(({ entries }) => entries);
  }
}

/** True if at most one letter or digit was lost. Ignores punctuation and case, which input masks change. */
function isContinuation(earlier: string, later: string): boolean {
  const [before, after] = [normalize(earlier), normalize(later)];
  const shared = Math.min(before.length, after.length);
  let head = 0;
  while (head < shared && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return head + tail >= before.length - 1;
}

function normalize(text: string): string {
  return text.replace(/[\s_()./-]/g, '').toLowerCase();
}
