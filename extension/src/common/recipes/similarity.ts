import type { Traits } from '../../protocol/wire';
import { decodePercents } from '../secrets/escapes';

// Scores how similar an element is to the fingerprint that a recipe step recorded.

const WEIGHTS = { name: 0.35, href: 0.3, field: 0.25, id: 0.12, neighbours: 0.15, role: 0.05, tag: 0.03 };
const KINDS: [string, RegExp][] = [
  ['field', /^(textbox|searchbox|combobox|spinbutton|listbox|slider)$/],
  ['toggle', /checkbox|radio|switch/],
];

/** A score from 0 to 1. Only the traits that `recorded` has are counted. */
export function similarity(recorded: Traits, other: Traits): number {
  if (!isSameKind(recorded, other)) return 0;
  const parts: [weight: number, has: unknown, score: number][] = [
    [
      WEIGHTS.name,
      recorded.name,
      Math.max(wordOverlap(recorded.name, other.name), wordOverlap(recorded.text, other.text)),
    ],
    // The links of one site share most of their words, so a URL that is not identical scores low.
    [
      WEIGHTS.href,
      recorded.href,
      isSameText(recorded.href, other.href) ? 1 : wordOverlap(recorded.href, other.href) ** 3 / 2,
    ],
    [
      WEIGHTS.field,
      recorded.field,
      isSameText(recorded.field, other.field) ? 1 : wordOverlap(recorded.field, other.field) / 2,
    ],
    [WEIGHTS.id, recorded.id, wordOverlap(recorded.id, other.id)],
    [WEIGHTS.neighbours, recorded.neighbours.length, neighbourOverlap(recorded, other)],
    [WEIGHTS.role, true, Number(recorded.role === other.role)],
    [WEIGHTS.tag, true, Number(recorded.tag === other.tag)],
  ];
  const counted = parts.filter(([, has]) => has);
  const sum = (of: (weight: number, score: number) => number) =>
    counted.reduce((total, [weight, , score]) => total + of(weight, score), 0);
  return sum((weight, score) => weight * score) / sum((weight) => weight);
}

/** Whether both are fields, both toggles or both neither. A redesign may turn a link into a button, but not a field. */
export function isSameKind(a: Traits, b: Traits): boolean {
  const kindOf = ({ role }: Traits) => KINDS.find(([, roles]) => roles.test(role))?.[0];
  return kindOf(a) === kindOf(b);
}

export function neighbourOverlap(a: Traits, b: Traits): number {
  return wordOverlap(a.neighbours.join(' '), b.neighbours.join(' '));
}

/** Whether two texts are equal apart from case, punctuation and percent escapes. False if both are empty. */
export function isSameText(a: string, b: string): boolean {
  const words = wordsIn(a).join(' ');
  return words === '' ? a !== '' && a === b : words === wordsIn(b).join(' ');
}

/** The share of words that two texts have in common. */
export function wordOverlap(a: string, b: string): number {
  const [these, those] = [new Set(wordsIn(a)), new Set(wordsIn(b))];
  if (these.size === 0 || those.size === 0) return Number(isSameText(a, b));
  return (2 * [...these].filter((word) => those.has(word)).length) / (these.size + those.size);
}

function wordsIn(text: string): string[] {
  const plain = decodePercents(text).normalize().toLowerCase();
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
