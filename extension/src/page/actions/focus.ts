import { CommandError } from '../../protocol/failure';
import type { Focus } from '../../protocol/page-calls/actions';
import { isBanner } from '../banner/shared-host';
import { describeElement } from '../reading/describe';
import { codeEditorOf, isCodeEditorRoot } from '../reading/editors';
import { flatAncestors, flatContains, flatElements, focusedElement } from '../reading/flat-tree';
import { elementOf, refOf } from '../refs';
import { isTextField, textIn } from '../secrets/controls';
import { hasSecretFields, isSecretField } from '../secrets/fields';
import { hideBanner, watchAround } from './action-watch';
import { embedsDocument, isDisabled } from './control-state';

// Moves the keyboard focus, and finds where a key press would go.

/** Gives the focus to the element, or else to the focusable element in it or around it. */
export function focus(ref: string): void {
  const element = elementOf(ref);
  if (isDisabled(element)) throw new CommandError('not_actionable', `${describeElement(element)} is disabled.`);
  const current = focusedElement();
  // A code editor's scrolling pane can hold the focus too, and ignores keys.
  const holder = (isCodeEditorRoot(element) && codeEditorOf(element)?.input) || element;
  if (current && flatContains(holder, current) && element !== document.body) return;
  if (element === document.body || element === document.documentElement) {
    if (current instanceof HTMLElement) current.blur();
    window.focus();
    return;
  }
  const control = element instanceof HTMLLabelElement ? element.control : codeEditorOf(element)?.input;
  for (const candidate of [
    control ?? element,
    element,
    ...flatElements(element).take(200),
    ...flatAncestors(element),
  ]) {
    if (!(candidate instanceof HTMLElement || candidate instanceof SVGElement) || candidate === document.body) continue;
    candidate.focus();
    const focused = focusedElement();
    if (focused && flatContains(candidate, focused) && focused !== document.body && focused !== current) return;
    if (focused === candidate) return;
  }
  throw new CommandError(
    'not_actionable',
    `${describeElement(element)} cannot take the focus: it is hidden, behind a dialog or no control. Click it first, or leave ref out to press the key where the focus is.`,
  );
}

/**
 * Where a key press would go. Takes the focus from the banner, and hides the banner if the key could move the focus.
 */
export function findFocus(movesFocus: boolean): Focus {
  if (movesFocus) hideBanner();
  const onBanner = focusedElement();
  if (onBanner instanceof HTMLElement && isBanner(onBanner)) {
    hideBanner();
    onBanner.blur();
    window.focus();
  }
  const element = focusedElement() ?? document.documentElement;
  if (isBanner(element)) throw new CommandError('not_actionable', 'The person is using the banner. Try again.');
  if (embedsDocument(element)) return { kind: 'frame', ref: refOf(element) };
  watchAround(element);
  return {
    kind: 'element',
    description: describeElement(element),
    text: textIn(element),
    isSingleLine: element instanceof HTMLInputElement,
    isSecret: isTextField(element) && isSecretField(element),
    documentHasSecrets: hasSecretFields(),
  };
}
