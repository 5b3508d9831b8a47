import type { Control, Journal } from '../protocol/wire';
import { allEntries } from './journal';

/** Anything shorter is in every text by chance. */
const SHORTEST = 4;

/**
 * What was typed for one task shows up beside the elements of the next: a list has the entry that
 * was just made. The relay knows only the values at hand, so such neighbours do not leave the browser.
 */
export async function withoutTyped(): Promise<(control: Control | undefined) => Control | undefined> {
  const typed = (await allEntries())
    .filter(({ type, value }) => type === 'fill' && value.length >= SHORTEST)
    .map(({ value }) => value.toLowerCase());
  const isClean = (text: string) => typed.every((value) => !text.toLowerCase().includes(value));
  return (control) =>
    control && { ...control, traits: { ...control.traits, neighbours: control.traits.neighbours.filter(isClean) } };
}

export async function tellable(journal: Journal): Promise<Journal> {
  const clean = await withoutTyped();
  return { ...journal, entries: journal.entries.map((entry) => ({ ...entry, control: clean(entry.control) })) };
}
