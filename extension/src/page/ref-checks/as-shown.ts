// Keeps an input from an element that has come to stand for something else than the agent was shown.

import { clip } from '../../common/outline-line';
import { type Change, changeOf, type Meaning } from '../../common/ref-checks/meaning';
import { isToggledLabel } from '../../common/ref-checks/toggles';
import { MASK } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import { whileWatching } from '../actions/action-watch';
import { describeElement } from '../reading/describe';
import { mask, maskAddress, tidy } from '../reading/masking';
import { elementOf, readingShownWith, refOf } from '../refs';
import { hasActed, isInActedOn, noteActedOn, wasActedOn } from './acted-on';
import { readAgain } from './read-meaning';

const LONGEST_QUOTE = 80;
const MOST_QUOTED = 4;

let notice: string | undefined;

/** What the reply should say of an element that the page had toggled since the agent saw it. */
export function takeToggleNotice(): string | undefined {
  const taken = notice;
  notice = undefined;
  return taken;
}

/** Throws `stale_ref` unless a ref's element still means what it did when the ref was last given out. */
export function requireAsShown(ref: string, isHovered = false): void {
  const element = elementOf(ref);
  const shown = readingShownWith(ref);
  // The later steps of one fill change the control as they go.
  if (!shown || wasActedOn(element) || isInActedOn(element)) return;
  const [before, meaning] = [shown.meaning, readAgain(element, shown)];
  const explained = { isHovered, actedOnRow: wasActedOn(shown.rowElement?.deref()), knowsSection: hasActed() };
  const change = changeOf(before, meaning, explained);
  if (!change && !isHovered && isToggledLabel(before.label, meaning.label)) {
    notice = `Its label had changed from ${quote(before, 'label')} to ${quote(meaning, 'label')} before this input.`;
  }
  if (!change) return;
  throw new CommandError(
    'stale_ref',
    `That ref's element stands for something else now, so it got no input. Its ${change} was ${quote(before, change)} and is ${quote(meaning, change)}. If you mean the new one, it is ${describeElement(element)} [ref=${refOf(element)}]. Otherwise call browser_snapshot.`,
  );
}

/** From here on, what changes in this element is the action's own doing. */
export function beginInput(ref: string): void {
  noteActedOn(elementOf(ref), whileWatching());
}

/** Never the values of a row's fields, which may be secret. */
function quote({ row, label, target, section }: Meaning, change: Change): string {
  const texts = {
    row: row?.row.texts.length ? row.row.texts : (row?.row.captions ?? []),
    label: [label],
    target: target.split(' ').map(maskAddress),
    section,
  };
  // A secret may be spread over several elements, and is then recognised only in the whole.
  const pieces = texts[change].map(tidy);
  const wholes = [pieces.join(''), pieces.join(' '), pieces.join('').replaceAll(' ', '')];
  if (wholes.some((whole) => mask(whole) !== whole)) return JSON.stringify(MASK);
  return JSON.stringify(clip(pieces.slice(0, MOST_QUOTED).join(' | '), LONGEST_QUOTE));
}
