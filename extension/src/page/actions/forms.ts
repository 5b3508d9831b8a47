import { describeElement } from '../reading/describe';
import { focusedElement } from '../reading/flat-tree';

// Records why the browser's form validation blocked a submission.

export interface FormValidation {
  /** Why the browser refused to submit a form, unless one has been submitted since. */
  refusal?: string;
  lastSubmit?: Event;
}

/** Listens for failed validation. These events do not leave a shadow root, so each root needs its own listeners. */
export function watchForms(scope: EventTarget, validation: FormValidation, signal: AbortSignal): void {
  scope.addEventListener('invalid', (event) => recordRefusal(validation, event), { capture: true, signal });
  scope.addEventListener('submit', (lastSubmit) => Object.assign(validation, { refusal: undefined, lastSubmit }), {
    capture: true,
    signal,
  });
}

/** A script's `checkValidity()` fires the same event, but only a refused submission moves the focus to the field. */
function recordRefusal(validation: FormValidation, { target: field }: Event): void {
  if (!(field instanceof HTMLElement) || !('validationMessage' in field)) return;
  setTimeout(() => {
    if (focusedElement() !== field) return;
    // The browser's message can quote what was typed.
    const reason = String(field.validationMessage).replace(/'[^']{2,}'|\(.*\)/g, '…');
    validation.refusal ??= `${describeElement(field)} is not valid: ${reason}`;
  });
}

/** Whether the document has a form that posts to the document's own address. */
export function postsToItself(): boolean {
  return [...document.querySelectorAll('form[method=post i]')].some(
    (form) => URL.parse(form.getAttribute('action') ?? '', document.baseURI)?.pathname === location.pathname,
  );
}
