// Matching what an agent asks for with the labels that a control offers.

/** A label as it is compared: without regard to case, spacing or how accents are encoded. */
export function plain(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\s\u200b\ufeff]+/g, ' ')
    .trim()
    .toLowerCase();
}

/**
 * The one item with that label. Failing that, the only one whose label starts with it as whole words, a flag or
 * symbol aside. Words before it would make it another thing: "West Virginia", "Not available".
 */
export function bestMatch<T>(items: readonly T[], textsOf: (item: T) => string[], wanted: string): T | undefined {
  const sought = plain(wanted);
  const labelled = items.map((item) => ({ item, labels: textsOf(item).map(plain) }));
  for (let rank = 0; labelled.some(({ labels }) => rank < labels.length); rank++) {
    const exact = labelled.find(({ labels }) => labels[rank] === sought);
    if (exact) return exact.item;
  }
  if (words(sought).trim() === '') return undefined;
  const partial = labelled.filter(({ labels: [label = ''] }) => words(label).startsWith(words(sought)));
  return partial.length === 1 ? partial[0]?.item : undefined;
}

const words = (text: string) => ` ${text.replace(/(?!(?<=\d)[.,]\d)[^\p{L}\p{N}]+/gu, ' ').trim()} `;

export const isSameLabel = (a: string, b: string) => plain(a) === plain(b);

/** The label of a choice, if it has more words than the wanted one and its value is not the wanted one either. */
export function longerLabel(label: string, value: string, wanted: string): string | undefined {
  const [own, sought] = [words(plain(label)), words(plain(wanted))];
  return plain(value) !== plain(wanted) && own !== sought && own.startsWith(sought) ? label : undefined;
}

/** Whether an option offers to make a new one of the typed text, as `Create "urgent"` does. */
export function offersToCreate(label: string, wanted: string): boolean {
  return /^(?:create|add|use|new)\b[^"“']*["“'](.*)["”']$/.exec(plain(label))?.[1] === plain(wanted);
}

/** What the reply says of a choice whose label is not the value that was asked for. */
export function notesOnChoice(label: string, wanted: string): string[] {
  return wanted === '' || plain(label) === plain(wanted) ? [] : [`The option chosen is ${JSON.stringify(label)}.`];
}

/** What a plan says of its choices: the notes for the reply, and the first label that only starts with its value. */
export function remarksOn(chosen: { label: string; value: string }[], wanted: string[]) {
  return {
    notes: chosen.flatMap(({ label }, i) => notesOnChoice(label, wanted[i] ?? '')),
    longerLabel: chosen.map(({ label, value }, i) => longerLabel(label, value, wanted[i] ?? '')).find(Boolean),
  };
}
