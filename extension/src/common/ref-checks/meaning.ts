// Decides whether an element still represents what it did when the agent was given its ref.
import { withoutCounters, withoutSmallNumbers } from './counters';
import { hasMovedIn, isSameRow, isUniqueInList, type ListedRow } from './rows';
import { isToggledLabel } from './toggles';

/** What an element represents: its label, its target, and the row or section around it. */
export interface Meaning {
  label: string;
  isField: boolean;
  /** The element's link target, or the form action, name and value that it submits. */
  target: string;
  /** The row or card that is, or contains, the element. */
  row?: ListedRow;
  /** The element and its similar siblings, if only its label distinguishes it from them. */
  peers?: ListedRow;
  /** For an element outside a list: the heading and first words of its container. */
  section: string[];
}

export type Change = 'row' | 'label' | 'target' | 'section';

/** Circumstances that explain a change, and so make it harmless. */
interface Explanations {
  /** The agent's own input went to this element, as when it turns "Mute" into "Unmute". */
  actedOnElement?: boolean;
  actedOnRow?: boolean;
  /** The agent has just changed the page, or is about to get an outline of the whole page. */
  knowsSection?: boolean;
  /** The pointer is over the element. Some buttons change their label on hover. */
  isHovered?: boolean;
}

/** The aspect that changed so that the element represents something else, or undefined if there is none. */
export function findMeaningChange(before: Meaning, now: Meaning, explained: Explanations): Change | undefined {
  if (before.row && !(now.row && isSameRow(before.row, now.row, explained.actedOnRow === true))) return 'row';
  if (!isSameLabel(before, now, explained)) return 'label';
  if (before.target !== now.target && before.target !== '' && !explained.actedOnElement) return 'target';
  const isInSection = (text: string) => now.section.some((each) => withoutCounters(each) === withoutCounters(text));
  return explained.knowsSection || before.section.every(isInSection) ? undefined : 'section';
}

function isSameLabel(before: Meaning, now: Meaning, { actedOnElement, isHovered }: Explanations): boolean {
  const [was, is] = [before.label, now.label];
  if (was === is || was === '' || is === '') return true;
  if (before.peers && now.peers && hasMovedIn(is, before.peers, now.peers)) return false;
  // Hints and error messages may be appended to a field's label, or removed from it.
  if (before.isField && (was.startsWith(`${is} `) || is.startsWith(`${was} `))) return true;
  if (actedOnElement || (isHovered && !before.peers)) return true;
  if (before.peers && !isUniqueInList(was, before.peers)) return false;
  if (withoutCounters(was) === withoutCounters(is) || isToggledLabel(withoutCounters(was), withoutCounters(is)))
    return true;
  const mayBeCount = before.row !== undefined || (!/\p{L}/u.test(was) && (before.peers?.list.length ?? 0) <= 1);
  return mayBeCount && withoutSmallNumbers(was) === withoutSmallNumbers(is);
}
