import { describeElement } from '../reading/describe';
import { focusedElement } from '../reading/flat-tree';

export interface FormNews {
  /** Why the browser refused to submit a form, unless one has been submitted since. */
  refusal?: string;
}

/** Listens for forms that the browser refuses. Their events do not leave a shadow root. */
export function watchForms(scope: EventTarget, news: FormNews, signal: AbortSignal): void {
  scope.addEventListener('invalid', (event) => noteRefusal(news, event), { capture: true, signal });
  scope.addEventListener('submit', () => Object.assign(news, { refusal: undefined }), { capture: true, signal });
}

/** A script's `checkValidity()` fires the same event, but only a refused submission moves the focus to the field. */
function noteRefusal(news: FormNews, { target: field }: Event): void {
  if (!(field instanceof HTMLElement) || !('validationMessage' in field)) return;
  setTimeout(() => {
    if (focusedElement() !== field) return;
    // The browser's message can quote what was typed.
    const reason = String(field.validationMessage).replace(/'[^']{2,}'|\(.*\)/g, '…');
    news.refusal ??= `${describeElement(field)} is not valid: ${reason}`;
  });
}
