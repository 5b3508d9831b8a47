// Matches the value that an agent asks for against the labels that a control offers.

/** Normalises a label for comparison: letter case, white space and the encoding of accents. */
export function normalizeLabel(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\s\u200b\ufeff]+/g, ' ')
    .trim()
    .toLowerCase();
}

/**
 * The item with exactly that label, or else the only item whose label starts with those whole words (ignoring a leading
 * flag or symbol). Leading words do not match, since they change the meaning: "West Virginia", "Not available".
 */
export function bestMatch<T>(items: readonly T[], textsOf: (item: T) => string[], wanted: string): T | undefined {
  const sought = normalizeLabel(wanted);
  const labelled = items.map((item) => ({ item, labels: textsOf(item).map(normalizeLabel) }));
  for (let rank = 0; labelled.some(({ labels }) => rank < labels.length); rank++) {
    const exact = labelled.find(({ labels }) => labels[rank] === sought);
    if (exact) return exact.item;
  }
  if (words(sought).trim() === '') return undefined;
  const partial = labelled.filter(({ labels: [label = ''] }) => words(label).startsWith(words(sought)));
  return partial.length === 1 ? partial[0]?.item : undefined;
}

const words = (text: string) => ` ${text.replace(/(?!(?<=\d)[.,]\d)[^\p{L}\p{N}]+/gu, ' ').trim()} `;

export const isSameLabel = (a: string, b: string) => normalizeLabel(a) === normalizeLabel(b);

/**
 * Returns `label` if it is only a partial match: it starts with `wanted` and has more words, and `value` differs too.
 */
export function longerLabel(label: string, value: string, wanted: string): string | undefined {
  const [own, sought] = [words(normalizeLabel(label)), words(normalizeLabel(wanted))];
  return normalizeLabel(value) !== normalizeLabel(wanted) && own !== sought && own.startsWith(sought)
    ? label
    : undefined;
}

/** Whether an option offers to create a new entry from the typed text, as `Create "urgent"` does. */
export function offersToCreate(label: string, wanted: string): boolean {
  return /^(?:create|add|use|new)\b[^"“']*["“'](.*)["”']$/.exec(normalizeLabel(label))?.[1] === normalizeLabel(wanted);
}

/** The note for the reply when the chosen label differs from the requested value. */
export function notesOnChoice(label: string, wanted: string): string[] {
  return wanted === '' || normalizeLabel(label) === normalizeLabel(wanted)
    ? []
    : [`The option chosen is ${JSON.stringify(label)}.`];
}

/** The notes for the reply about the chosen options, and the first label that is only a partial match. */
export function describeChoices(chosen: { label: string; value: string }[], wanted: string[]) {
  return {
    notes: chosen.flatMap(({ label }, i) => notesOnChoice(label, wanted[i] ?? '')),
    longerLabel: chosen.map(({ label, value }, i) => longerLabel(label, value, wanted[i] ?? '')).find(Boolean),
  };
}
