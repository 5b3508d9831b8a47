import type { Action } from '../../protocol/teaching';
import { codeEditorOf } from '../reading/editors';
import { flatAncestors, focusedElement } from '../reading/flat-tree';
import { controlOf } from '../recipes/control';
import { isTextField } from '../secrets/controls';
import { secretKindOf } from '../secrets/fields';
import { isPartOfSignIn } from './sign-in';

// Describes one action of the person's.

export type DescribedAction = Omit<Action, 'kind' | 'until'>;

/** What the observers of presses, edits and keys need of the recorder. */
export interface ActionSink {
  /** Listens to the trusted events of a type, until the recording ends. */
  on<E extends Event>(type: string, listener: (event: E) => void, options?: { alsoByScript: boolean }): void;
  /** Reports the document as the previous action left it. */
  beforeAction(): void;
  record(action: DescribedAction): void;
}

/** Call this before the page reacts. A sign-in's element is not described, because the user name may be beside it. */
export function describeAction(sink: ActionSink, type: Action['type'], element: Element, value = ''): DescribedAction {
  sink.beforeAction();
  const at = Date.now();
  if (isPartOfSignIn(element)) return { at, type, value: '', note: 'sign_in' };
  const secret = secretKindOf(element) !== undefined;
  const control = { ...controlOf(element), secret };
  return secret && type === 'fill' ? { at, type, control, value: '', note: 'secret' } : { at, type, control, value };
}

/** The innermost element that an event shows. */
export function targetOf(event: Event): Element | undefined {
  const [target] = event.composedPath();
  return target instanceof Element ? target : undefined;
}

/** The element that a key or an edit went to. A closed shadow root shows only its host, so the focus is followed. */
export function keyTargetOf(event: Event): Element | undefined {
  const target = targetOf(event);
  const focused = focusedElement();
  return target && focused && flatAncestors(focused).some((each) => each === target) ? focused : target;
}

/** The text field or the editor that an element is, or is inside of. */
export function textFieldAround(element: Element): Element | undefined {
  return codeEditorOf(element)?.root ?? flatAncestors(element).find(isTextField);
}
