import type { Traits } from '../../protocol/wire';
import { decodePercents } from '../secrets/escapes';

const WEIGHTS = { name: 0.35, href: 0.3, field: 0.25, id: 0.12, neighbours: 0.15, role: 0.05, tag: 0.03 };
const KINDS: [string, RegExp][] = [
  ['field', /^(textbox|searchbox|combobox|spinbutton|listbox|slider)$/],
  ['toggle', /checkbox|radio|switch/],
];

/** How like a fingerprint an element is, from 0 to 1. Only what the fingerprint has counts. */
export function likeness(print: Traits, other: Traits): number {
  if (!isSameKind(print, other)) return 0;
  const parts: [weight: number, has: unknown, score: number][] = [
    [WEIGHTS.name, print.name, Math.max(overlap(print.name, other.name), overlap(print.text, other.text))],
    // The links of one site share most of their words, so anything but the same address counts for little.
    [WEIGHTS.href, print.href, isSameText(print.href, other.href) ? 1 : overlap(print.href, other.href) ** 3 / 2],
    [WEIGHTS.field, print.field, isSameText(print.field, other.field) ? 1 : overlap(print.field, other.field) / 2],
    [WEIGHTS.id, print.id, overlap(print.id, other.id)],
    [WEIGHTS.neighbours, print.neighbours.length, surroundings(print, other)],
    [WEIGHTS.role, true, Number(print.role === other.role)],
    [WEIGHTS.tag, true, Number(print.tag === other.tag)],
  ];
  const counted = parts.filter(([, has]) => has);
  const sum = (of: (weight: number, score: number) => number) =>
    counted.reduce((total, [weight, , score]) => total + of(weight, score), 0);
  return sum((weight, score) => weight * score) / sum((weight) => weight);
}

/** A link may become a button, but no redesign makes a field of it. */
export function isSameKind(a: Traits, b: Traits): boolean {
  const kindOf = ({ role }: Traits) => KINDS.find(([, roles]) => roles.test(role))?.[0];
  return kindOf(a) === kindOf(b);
}

export function surroundings(a: Traits, b: Traits): number {
  return overlap(a.neighbours.join(' '), b.neighbours.join(' '));
}

/** Equal but for case, punctuation and the way that a URL spells them. Nothing is equal to the empty text. */
export function isSameText(a: string, b: string): boolean {
  const words = wordsIn(a).join(' ');
  return words === '' ? a !== '' && a === b : words === wordsIn(b).join(' ');
}

/** The share of words that two texts have in common. */
export function overlap(a: string, b: string): number {
  const [these, those] = [new Set(wordsIn(a)), new Set(wordsIn(b))];
  if (these.size === 0 || those.size === 0) return Number(isSameText(a, b));
  return (2 * [...these].filter((word) => those.has(word)).length) / (these.size + those.size);
}

function wordsIn(text: string): string[] {
  const plain = decodePercents(text).normalize().toLowerCase();
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}
