// Whether an element still stands for what the agent was shown.
import { withoutCounters, withoutSmallNumbers } from './counters';
import { hasMovedIn, isDistinct, isSameRow, type ListedRow } from './rows';
import { isToggledLabel } from './toggles';

/** What an element stands for. */
export interface Meaning {
  label: string;
  isField: boolean;
  /** Where it leads, or what it sends. */
  target: string;
  /** The row or card that it is, or is in. */
  row?: ListedRow;
  /** The element among its like siblings, where its label is all that tells it from them. */
  peers?: ListedRow;
  /** Outside a list: the heading and first words of the box that it is in. */
  section: string[];
}

export type Change = 'row' | 'label' | 'target' | 'section';

/** What explains a change, and so makes it harmless. */
export interface Explanations {
  /** The agent's own input went to this element, as when it turns "Mute" into "Unmute". */
  actedOnElement?: boolean;
  actedOnRow?: boolean;
  /** The agent has just changed the page, or is being shown it. */
  knowsSection?: boolean;
  /** The pointer is over the element, and a button may then say what a click will do. */
  isHovered?: boolean;
}

/** What makes an element stand for something else now, if anything does. */
export function changeOf(before: Meaning, now: Meaning, explained: Explanations): Change | undefined {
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
  // A field's label gains and loses its hints and errors.
  if (before.isField && (was.startsWith(`${is} `) || is.startsWith(`${was} `))) return true;
  if (actedOnElement || (isHovered && !before.peers)) return true;
  if (before.peers && !isDistinct(was, before.peers)) return false;
  if (withoutCounters(was) === withoutCounters(is) || isToggledLabel(withoutCounters(was), withoutCounters(is)))
    return true;
  const mayBeCount = before.row !== undefined || (!/\p{L}/u.test(was) && (before.peers?.list.length ?? 0) <= 1);
  return mayBeCount && withoutSmallNumbers(was) === withoutSmallNumbers(is);
}
