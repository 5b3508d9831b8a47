import type { Span } from './spans';

/** What to look for in a text (a global pattern), and what to put in its place. */
export type Rewrite = readonly [pattern: RegExp, replacement: (written: string) => string];

/** A text derived from an original by rewrites. It can map each of its spans back to the original. */
export class RewrittenText {
  /** In order. Computed lazily, since most texts contain no echo. */
  #edits?: { from: Span; to: Span }[];

  constructor(
    readonly text: string,
    private readonly source?: { parent: RewrittenText; rewrite: Rewrite },
  ) {}

  /** Returns itself if the rewrite changes nothing. */
  with(rewrite: Rewrite): RewrittenText {
    const text = this.text.replace(...rewrite);
    return text === this.text ? this : new RewrittenText(text, { parent: this, rewrite });
  }

  /** Maps a span of this text to its position in `earlier`, or by default in the original text. */
  spanIn(span: Span, earlier?: RewrittenText): Span {
    if (!this.source || this === earlier) return span;
    this.#edits ??= editsOf(this.source.parent.text, this.source.rewrite);
    const inParent = { start: this.#sourceOf(span.start).start, end: this.#sourceOf(span.end - 1).end };
    return this.source.parent.spanIn(inParent, earlier);
  }

  #sourceOf(index: number): Span {
    const edits = this.#edits ?? [];
    let [low, high] = [0, edits.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((edits[middle]?.to.start ?? 0) <= index) low = middle + 1;
      else high = middle;
    }
    const edit = edits[low - 1];
    if (edit && index < edit.to.end) return edit.from;
    const start = edit ? edit.from.end + index - edit.to.end : index;
    return { start, end: start + 1 };
  }
}

function editsOf(text: string, [pattern, replacement]: Rewrite): { from: Span; to: Span }[] {
  let growth = 0;
  return [...text.matchAll(pattern)].flatMap(({ 0: written, index }) => {
    const replaced = replacement(written);
    const to = { start: index + growth, end: index + growth + replaced.length };
    growth += replaced.length - written.length;
    return replaced === written ? [] : [{ from: { start: index, end: index + written.length }, to }];
  });
}
