// Refuses input to an element that no longer represents what the agent was shown.

import { clip } from '../../common/outline-line';
import { type Change, findMeaningChange, type Meaning } from '../../common/ref-checks/meaning';
import { isToggledLabel } from '../../common/ref-checks/toggles';
import { MASK } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import { actionSignal } from '../actions/action-watch';
import { describeElement } from '../reading/describe';
import { mask, maskAndTidy, maskPageUrl } from '../reading/masking';
import { elementOf, readingShownWith, refOf } from '../refs';
import { hasActed, isInActedOn, markActedOn, wasActedOn } from './acted-on';
import { readAgain } from './read-meaning';

const MAX_QUOTE_LENGTH = 80;
const MAX_QUOTED_TEXTS = 4;

let notice: string | undefined;

/** Returns and clears the note for the reply about a toggle whose label had changed since the agent saw it. */
export function takeToggleNotice(): string | undefined {
  const taken = notice;
  notice = undefined;
  return taken;
}

/** Throws `stale_ref` unless a ref's element still represents what it did when the ref was last issued. */
export function requireUnchangedMeaning(ref: string, isHovered = false): void {
  const element = elementOf(ref);
  const shown = readingShownWith(ref);
  // The steps of one fill change the control themselves, so only the first is checked.
  if (!shown || wasActedOn(element) || isInActedOn(element)) return;
  const [before, meaning] = [shown.meaning, readAgain(element, shown)];
  const explained = { isHovered, actedOnRow: wasActedOn(shown.rowElement?.deref()), knowsSection: hasActed() };
  const change = findMeaningChange(before, meaning, explained);
  if (!change && !isHovered && isToggledLabel(before.label, meaning.label)) {
    notice = `Its label had changed from ${quote(before, 'label')} to ${quote(meaning, 'label')} before this input.`;
  }
  if (!change) return;
  throw new CommandError(
    'stale_ref',
    `That ref's element stands for something else now, so it got no input. Its ${change} was ${quote(before, change)} and is ${quote(meaning, change)}. If you mean the new one, it is ${describeElement(element)} [ref=${refOf(element)}]. Otherwise call browser_snapshot.`,
  );
}

/** From this call on, changes to the element are attributed to the current action. */
export function beginInput(ref: string): void {
  markActedOn(elementOf(ref), actionSignal());
}

/** Quotes the changed part for a message. Never quotes the values of a row's fields, which may be secret. */
function quote({ row, label, target, section }: Meaning, change: Change): string {
  const texts = {
    row: row?.row.texts.length ? row.row.texts : (row?.row.captions ?? []),
    label: [label],
    target: target.split(' ').map(maskPageUrl),
    section,
  };
  // A secret may span several elements, and is then recognised only in the joined text.
  const pieces = texts[change].map(maskAndTidy);
  const joinedTexts = [pieces.join(''), pieces.join(' '), pieces.join('').replaceAll(' ', '')];
  if (joinedTexts.some((joined) => mask(joined) !== joined)) return JSON.stringify(MASK);
  return JSON.stringify(clip(pieces.slice(0, MAX_QUOTED_TEXTS).join(' | '), MAX_QUOTE_LENGTH));
}
