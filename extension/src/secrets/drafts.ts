import type { Entry } from './vault';

/**
 * Turns the texts that fields go through, key by key, into entries: one for each value that the person arrived at,
 * and none for the prefixes on the way. Any text may be the last, since a page can submit and leave at any key.
 */
export class Drafts<Field> {
  readonly #open = new Map<Field, { entry: Entry; text: string; isFinished: boolean }>();
  #count = 0;

  /** @param prefix sets this document's entries apart from all others in the vault */
  constructor(private readonly prefix: string) {}

  /** Notes a field's text, and returns the entry to store if it is news. */
  note(field: Field, text: string, fingerprint?: string): Entry | undefined {
    const last = this.#open.get(field);
    if (text === (last?.text ?? '') && fingerprint === last?.entry.fingerprint) return undefined;
    const id =
      last && !last.isFinished && continues(last.text, text) ? last.entry.id : `${this.prefix}-${this.#count++}`;
    const entry = { id, values: [text], fingerprint };
    this.#open.set(field, { entry, text, isFinished: false });
    return entry;
  }

  /** The field's text may have been sent, so it is kept whatever becomes of the field. */
  finish(field: Field): void {
    const last = this.#open.get(field);
    if (last) last.isFinished = true;
  }

  /** The latest entry of every field. */
  latest(): Entry[] {
    return [...this.#open.values()].map(({ entry }) => entry);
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
