// Finds the control for the next page again, after the page has redrawn it or loaded another document.
import { isIrreversibleLabel } from '../../common/recipes/names';
import { CommandError } from '../../protocol/failure';
import type { NextMark, NextState } from '../../protocol/page-calls/extraction';
import { isControl, isDisabled } from '../actions/control-state';
import { matchesSelector } from '../dom';
import { describeElement } from '../reading/describe';
import { flatAncestors, flatElements } from '../reading/flat-tree';
import { nameOf } from '../reading/names';
import { visibleText } from '../reading/text';
import { isVisible } from '../reading/visibility';
import { elementOf, refOf, refStatus } from '../refs';
import { signatureOf } from './collection';
import type { PageLinks } from './page-links';

const DISABLED_CLASS = /(?:^|[\s_-])disabled(?:\s|$)/i;

export function markNext(ref: string, collectionRef: string, pageLinks: () => PageLinks): NextMark {
  const named = elementOf(ref);
  const element = flatAncestors(named).take(4).find(isControl) ?? named;
  const refuse = (why: string) =>
    new CommandError('invalid_argument', `next is ${describeElement(element)}, which ${why}. Nothing was pressed.`);
  if (looksIrreversible(element)) throw refuse('looks irreversible. Give the control that shows the next page of rows');
  const label = labelOf(element);
  const isNumber = /^(?:(?:go to )?page )?#$/.test(label);
  if (isNumber && pageLinks().later?.textContent.trim() !== element.textContent.trim())
    throw refuse('is not known to lead to the next page. Give the control that does');
  const look = { label, signature: signatureOf(element) };
  const count = Math.max(controlsLike(look).length, 1);
  return { ...look, count, isNumber, ref: refOf(element), distance: distanceOf(element, collectionRef) };
}

export function findNext(mark: NextMark, collectionRef: string): NextState {
  const kept = refStatus(mark.ref) === 'present' ? elementOf(mark.ref) : undefined;
  if (kept && isLike(kept, mark)) return stateOf(kept);
  const alike = controlsLike(mark);
  const near = alike.filter((each) => distanceOf(each, collectionRef) === mark.distance);
  const best = near.filter((each) => signatureOf(each) === mark.signature);
  // A pager may be shown above and below the rows. Controls without a label cannot be told apart.
  const [found, other] = best.length > 0 ? best : near;
  if (found) return other && !mark.label ? { kind: 'unclear' } : stateOf(found);
  // Fewer than before means that this collection's control has gone, and the rest belong to others.
  return { kind: alike.length < mark.count ? 'absent' : 'unclear' };
}

export function findNextNumber({ current, later, maybeLater }: PageLinks): NextState {
  if (later) return stateOf(later);
  return { kind: current === undefined || maybeLater ? 'unclear' : 'absent' };
}

/** Whether a control is disabled, also if only by its style. */
export function isSwitchedOff(control: Element): boolean {
  const isStyledOff = (each: Element) =>
    DISABLED_CLASS.test(each.getAttribute('class') ?? '') || each.ariaDisabled === 'true';
  return (
    isDisabled(control) ||
    flatAncestors(control).take(2).some(isStyledOff) ||
    getComputedStyle(control).pointerEvents === 'none'
  );
}

function stateOf(control: Element): NextState {
  if (isSwitchedOff(control)) return { kind: 'disabled' };
  return looksIrreversible(control) ? { kind: 'unclear' } : { kind: 'enabled', ref: refOf(control) };
}

/** Posting a form does not count, since some pagers do that. */
function looksIrreversible(control: Element): boolean {
  const labels = [nameOf(control, 'button'), visibleText(control)];
  return (
    labels.flatMap((label) => [label, ...label.split(/\b(?:and|then)\b|&/i)]).some(isIrreversibleLabel) ||
    matchesSelector(control, '[data-method=delete i]')
  );
}

/** A control's label without its numbers, which change in "Show 20 more". */
function labelOf(control: Element): string {
  return (nameOf(control, 'button') || visibleText(control)).toLowerCase().replace(/\d[\d,.]*/g, '#');
}

function distanceOf(control: Element, collectionRef: string): number {
  if (refStatus(collectionRef) !== 'present') return -1;
  const around = new Set(flatAncestors(control));
  return [...flatAncestors(elementOf(collectionRef))].findIndex((each) => around.has(each));
}

type Look = Pick<NextMark, 'label' | 'signature'>;

function isLike(element: Element, { label, signature }: Look): boolean {
  return labelOf(element) === label && (label !== '' || signatureOf(element) === signature) && isVisible(element);
}

function controlsLike(look: Look): Element[] {
  const tag = look.signature.slice(0, look.signature.indexOf('#'));
  return [...flatElements().filter((each) => each.localName === tag && isLike(each, look))];
}
