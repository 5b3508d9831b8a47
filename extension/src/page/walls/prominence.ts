import { wordsOf } from '../../common/secrets/words';
import { matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { parentOf } from '../secrets/controls';

// Decides whether a form is the main content of its page.

const MODAL = ':modal, [aria-modal=true], [role=dialog], [role=alertdialog]';
const PERIPHERY =
  'header, nav, aside, footer, [role=banner], [role=navigation], [role=complementary], [role=contentinfo]';

/** More text than a sign-in page's small print, in characters. */
const MUCH_TEXT = 1200;
const SOME_TEXT = 200;

/** Whether a person could see an element, if need be by scrolling. */
export function isShown(element: Element): boolean {
  if (!element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  return width > 1 && height > 1 && right + scrollX > 0 && bottom + scrollY > 0;
}

/** An element's form, or where there is none the nearest ancestor that also holds a button. */
export function formAround(element: Element): HTMLElement {
  const ancestors = ancestorsOf(element);
  // Some frameworks wrap the whole page in one form.
  const form = ancestors.find(
    (ancestor) => ancestor.localName === 'form' && !ancestor.querySelector('nav, main, footer'),
  );
  const hasSubmitButton = (ancestor: HTMLElement) =>
    [...ancestor.querySelectorAll('button, [type=submit], [role=button]')].some(
      (button) => !/^(show|hide)?\b\s*(password)?$/i.test(button.textContent.trim()) || button.matches('input'),
    );
  return form ?? ancestors.find(hasSubmitButton) ?? ancestors.at(-3) ?? document.body;
}

/** Whether a form is what the page is for, as opposed to a box beside or below other content. */
export const isProminent = cachePerTask((form: HTMLElement): boolean => {
  const formAndAncestors = [form, ...ancestorsOf(form)];
  const box = form.getBoundingClientRect();
  const middle = innerWidth / 2;
  const isCentral = box.left < middle && box.right > middle;
  if (formAndAncestors.some((element) => matchesSelector(element, MODAL) || (isCentral && coversPage(element))))
    return true;
  if (document.querySelector(':modal')) return false;
  const otherTextLength = textLengthOutside(form);
  const isPeripheral = formAndAncestors.some((element) => matchesSelector(element, PERIPHERY));
  if (isPeripheral) return otherTextLength === 0;
  if (isInCorner(formAndAncestors, box)) return otherTextLength < SOME_TEXT / 4;
  if (otherTextLength < MUCH_TEXT) return true;
  // On a long page, the form must be near the top and horizontally centred.
  return isCentral && box.top + scrollY < innerHeight / 2 && box.height > 100 && otherTextLength < 4 * MUCH_TEXT;
});

/** The page's title and the headings in and just before a form. */
export function headingsOf(form: HTMLElement): string {
  const titled = [form, ...ancestorsOf(form)].find((element) => element.querySelector('h1, h2, h3, h4, legend'));
  const headings = [...(titled?.querySelectorAll('h1, h2, h3, h4, legend') ?? [])].slice(0, 3);
  return [document.title, ...headings.map((heading) => heading.textContent)].map(wordsOf).join(' | ');
}

function coversPage(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return getComputedStyle(element).position === 'fixed' && width > 0.9 * innerWidth && height > 0.9 * innerHeight;
}

function isInCorner(formAndAncestors: HTMLElement[], box: DOMRect): boolean {
  if (box.width > innerWidth / 2.5 || (box.left > innerWidth / 10 && box.right < 0.9 * innerWidth)) return false;
  return formAndAncestors.some((element) => {
    const { position, float } = getComputedStyle(element);
    return (/absolute|fixed/.test(position) || float !== 'none') && element.offsetWidth < innerWidth / 2;
  });
}

/** The length of the visible text outside the form, headers, footers and side bars. Stops at `4 * MUCH_TEXT`. */
function textLengthOutside(form: HTMLElement): number {
  const isLeftOut = (node: Node) =>
    node instanceof Element &&
    (node === form ||
      matchesSelector(node, PERIPHERY) ||
      (!node.checkVisibility() && getComputedStyle(node).display !== 'contents'));
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
    isLeftOut(node) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
  );
  let length = 0;
  while (form !== document.body && length < 4 * MUCH_TEXT && walker.nextNode()) {
    length += walker.currentNode.nodeValue?.trim().length ?? 0;
  }
  return length;
}

function ancestorsOf(element: Element): HTMLElement[] {
  const ancestors: HTMLElement[] = [];
  for (let outer = parentOf(element); outer; outer = parentOf(outer))
    if (outer instanceof HTMLElement) ancestors.push(outer);
  return ancestors;
}
