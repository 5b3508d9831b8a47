import { handoffById } from './handoffs';
import { Stored } from './stored';

/** The notes that the person is writing, by handoff. Kept here because each navigation reloads the banner. */
const drafts = new Stored<Record<string, string>>('session', 'notes', {});

export function noteOf(handoffId: string): string {
  return drafts.value[handoffId] ?? '';
}

export function setNote(handoffId: string, note: string): void {
  const all = Object.entries({ ...drafts.value, [handoffId]: note });
  drafts.set(Object.fromEntries(all.filter(([id]) => handoffById(id))));
}
