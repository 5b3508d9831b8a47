// Focuses a terminal or a canvas, and keeps its keys from pressing a control or editing a secret.

import { actionSignal, hideBanner } from '../actions/action-watch';
import { isControl } from '../actions/control-state';
import { holdsSecret } from '../actions/drag';
import { describeElement } from '../reading/describe';
import { focusedElement } from '../reading/flat-tree';
import { isTextField } from '../secrets/controls';
import { hasFocus, notActionable } from './receiver';

let blockedAt: string | undefined;

/** The keys may follow the focus into an ordinary field, since a grid or a drawing opens one at the first key. */
export function focusForKeys(receiver: Element, text: string): void {
  const focused = focusedElement();
  if (receiver === document.body) {
    if (focused instanceof HTMLElement) focused.blur();
    window.focus();
  } else if (!hasFocus(receiver) && (receiver instanceof HTMLElement || receiver instanceof SVGElement)) {
    receiver.focus();
  }
  if (!hasFocus(receiver)) throw notActionable(receiver, 'does not take the focus: it is hidden or behind a dialog');
  if (text.includes('\t')) hideBanner();

  blockedAt = undefined;
  const mustBlockAt = (element: Element) => (isTextField(element) ? holdsSecret(element) : isControl(element));
  const guard = (event: Event) => {
    const target = focusedElement();
    if (!event.isTrusted) return;
    if (target && target !== receiver && mustBlockAt(target)) blockedAt ??= describeElement(target);
    if (blockedAt === undefined) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const signal = actionSignal();
  for (const type of ['keydown', 'beforeinput']) addEventListener(type, guard, { capture: true, signal });
}

/** The element that took the focus, if keys have been blocked since. */
export const keysBlockedAt = () => blockedAt;
