// Finds the element that takes typed text, and classifies it.

import { CommandError } from '../../protocol/failure';
import type { ReceiverKind } from '../../protocol/page-calls/typing';
import { isControl, isDisabled } from '../actions/control-state';
import { elementAt } from '../actions/geometry';
import { matchesSelector } from '../dom';
import { describeCandidate, describeElement } from '../reading/describe';
import { codeEditorOf } from '../reading/editors';
import { flatAncestors, flatContains, flatElements, focusedElement } from '../reading/flat-tree';
import { isHiddenBox } from '../reading/hidden-text';
import { roleOf } from '../reading/roles';
import { isTextField } from '../secrets/controls';
import { secretRowWith } from '../secrets/fields';

const TYPED_INPUTS = /^(text|search|url|tel|password|email|number)$/;
const SURFACE_ROLES = /^(application|grid|treegrid|gridcell|textbox)$/;
/** How far above a terminal's row or a canvas its hidden field may be attached. */
const MAX_HIDDEN_FIELD_DEPTH = 5;
const MAX_CANDIDATES = 8;

export const notActionable = (element: Element, problem: string) =>
  new CommandError('not_actionable', `${describeElement(element)} ${problem}.`);

/** The element that takes the keys for the one that an agent named. It is the body for a canvas that takes no focus. */
export function receiverFor(named: Element): Element {
  const field =
    (named instanceof HTMLLabelElement ? named.control : codeEditorOf(named)?.input) ??
    flatAncestors(named).find(isTextField);
  if (field) return field;
  if (matchesSelector(named, 'canvas[tabindex]')) return named;
  const receiver = fieldInside(named) ?? (isControl(named) ? undefined : hiddenFieldNear(named));
  if (receiver) return receiver;
  const canvas = flatElements(named).find((each) => each instanceof HTMLCanvasElement);
  const start = isSurface(named) ? named : (canvas ?? named);
  const focusable = flatAncestors(start).find((each) => isControl(each) || each.hasAttribute('tabindex'));
  if (focusable && isSurface(focusable) && (canvas || focusable === named || hasSurfaceRole(focusable)))
    return focusable;
  if (canvas && !isControl(focusable ?? canvas)) return document.body;
  throw notActionable(named, 'takes no text. Name a field, an editor, a terminal or a canvas');
}

/** The element that takes the keys if the agent names none. */
export function focusedReceiver(): Element {
  const focused = focusedElement() ?? document.body;
  if (isTextField(focused) || codeEditorOf(focused)?.input === focused) return focused;
  if (focused === document.body ? isOnCanvas() : isSurface(focused)) return focused;
  const holder = focused === document.body ? 'Nothing has the focus' : `The focus is on ${describeElement(focused)}`;
  throw new CommandError('not_actionable', `${holder}, so nothing would take the text. Give ref, or click a field.`);
}

/** Throws if the receiver cannot be typed into. */
export function kindOf(receiver: Element): ReceiverKind {
  if (isDisabled(receiver)) throw notActionable(receiver, 'is disabled');
  if (matchesSelector(receiver, 'input[readonly], textarea[readonly], [aria-readonly=true]'))
    throw notActionable(receiver, 'is read-only');
  if (codeEditorOf(receiver)) return 'code';
  const isInput = receiver instanceof HTMLInputElement;
  if (isInput ? !TYPED_INPUTS.test(receiver.type) : receiver instanceof HTMLSelectElement)
    throw notActionable(receiver, 'takes no typed text. Set it with browser_fill');
  if (!isTextField(receiver) || receiver instanceof HTMLCanvasElement) return 'surface';
  if (secretRowWith(receiver)) throw notActionable(receiver, 'is one of several boxes. Set them with browser_fill');
  if (isHiddenField(receiver)) return 'hidden';
  if (isInput) return 'line';
  if (receiver instanceof HTMLTextAreaElement) return 'lines';
  return receiver.isContentEditable ? 'rich' : 'surface';
}

function fieldInside(element: Element): Element | undefined {
  const fields = [...flatElements(element).filter(isTextField)].filter((each) => each.checkVisibility());
  // Rich-text editors keep a hidden editable element for pasting.
  const usable = fields.filter((each) => !(fields.length > 1 && each.isContentEditable && isHiddenBox(each)));
  const receivers = [...new Set(usable.map((each) => codeEditorOf(each)?.input ?? each))];
  if (receivers.length <= 1) return receivers[0];
  const listed = receivers.slice(0, MAX_CANDIDATES).map((each) => `\n- ${describeCandidate(each)}`);
  throw new CommandError(
    'ambiguous_ref',
    `${describeElement(element)} holds several fields. Name one:${listed.join('')}`,
  );
}

/** A terminal draws its text in one element, and takes its keys in a hidden text area beside that. */
function hiddenFieldNear(element: Element): Element | undefined {
  for (const holder of flatAncestors(element).take(MAX_HIDDEN_FIELD_DEPTH)) {
    if (matchesSelector(holder, 'body, main, form')) return undefined;
    const [field, other] = holder.querySelectorAll('textarea');
    if (field) return !other && !codeEditorOf(field) && isHiddenField(field) ? field : undefined;
  }
  return undefined;
}

/** An input that is merely transparent is still a field: select boxes hide theirs until it has a text. */
function isHiddenField(field: Element): boolean {
  if (!field.checkVisibility()) return false;
  return isHiddenBox(field) && !matchesSelector(field, 'input:is([role=combobox], [aria-autocomplete], [name])');
}

const hasSurfaceRole = (element: Element) => SURFACE_ROLES.test(element.role ?? roleOf(element));

/** Not a button or a link, which Space would press, nor a dialog or a heading that a script has focused. */
function isSurface(element: Element): boolean {
  if (hasSurfaceRole(element) || element instanceof HTMLCanvasElement) return true;
  if (isControl(element) || matchesSelector(element, 'summary, dialog, [role$=dialog]')) return false;
  return matchesSelector(element, '[tabindex]:not([tabindex^="-"]), [tabindex]:has(canvas)');
}

/** Whether the page is about a canvas, whose script then listens to the keys of the whole document. */
function isOnCanvas(): boolean {
  const middle = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  return middle instanceof HTMLCanvasElement || document.querySelector('canvas:hover') !== null;
}

export function hasFocus(receiver: Element): boolean {
  const focused = focusedElement();
  return focused !== null && flatContains(receiver, focused) && (window === top || document.hasFocus());
}
