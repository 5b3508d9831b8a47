// Detects attributes by which a page says that it is working, such as `aria-busy`.

const BUSY =
  /^(?:aria-busy|data-(?:loading|busy))=true$|^data-(?:.*-)?state=(?:loading|running|busy|saving|submitting)$/;

/** An attribute that an action has made the page set. */
export interface BusyMark {
  readonly element: Element;
  readonly attribute: string;
  readonly setAt: number;
}

export function busyMarkOf({ target, attributeName, oldValue }: MutationRecord): BusyMark[] {
  if (!attributeName || !(target instanceof Element) || saysBusy(attributeName, oldValue)) return [];
  const mark = { element: target, attribute: attributeName, setAt: performance.now() };
  return isStillSet(mark) ? [mark] : [];
}

export function isStillSet({ element, attribute }: BusyMark): boolean {
  return element.isConnected && saysBusy(attribute, element.getAttribute(attribute));
}

function saysBusy(attribute: string, value: string | null): boolean {
  return /^(?:aria|data)-/.test(attribute) && BUSY.test(`${attribute}=${value}`);
}
