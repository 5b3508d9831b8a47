// Accessible names, after the W3C's algorithm. The libraries for it read the values of embedded fields,
// secret ones included, and cannot see into closed shadow roots.
import { fits } from '../dom';
import { perTask } from '../secrets/cache-per-task';
import { attributeOf, dataOf, tidy } from './masking';
import { NAMED_BY_CONTENT, roleOf } from './roles';
import { captionOf, wholeText } from './text';
import { drawnChildren, isInline, isRendered, styleIfDrawn } from './visibility';

/** What opens under an item is not part of the item's name. */
const NESTED = new Set(['group', 'menu', 'listbox', 'tree', 'dialog']);
/** A tooltip library empties the title, and keeps it in an attribute of its own. */
const TITLES = ['title', 'data-original-title', 'data-bs-original-title'];
const CAPTIONS: Record<string, string> = { fieldset: 'legend', table: 'caption', figure: 'figcaption', svg: 'title' };

/** The element's accessible name, masked, or the empty string. */
export function nameOf(element: Element, role = roleOf(element)): string {
  return (
    givenNameOf(element) ||
    (NAMED_BY_CONTENT.has(role) || role === 'clickable'
      ? tidy(contentOf(element, element)) || tidy(generatedTextOf(element))
      : '') ||
    tidy(firstAttribute(element, [...TITLES, 'placeholder', 'aria-placeholder', 'data-placeholder']))
  );
}

/** The name that the page gives an element apart from its content. */
export function givenNameOf(element: Element): string {
  const fromLabels = (labels: readonly Element[]) => tidy(labels.map((each) => labelText(each, element)).join(' '));
  const referenced = referencedLabels(element);
  const labels = labelsOf(element);
  return (
    (referenced && fromLabels(referenced)) ||
    tidy(attributeOf(element, 'aria-label') ?? '') ||
    (labels.length > 0 && fromLabels(labels)) ||
    nativeName(element)
  );
}

/** An element's own `labels` searches the whole tree each time, which makes a table of checkboxes quadratic. */
export function labelsOf(control: Element): HTMLLabelElement[] {
  if (!('labels' in control)) return [];
  return labelsIn(control.getRootNode() as Document | ShadowRoot).get(control) ?? [];
}

const labelsIn = perTask((root: Document | ShadowRoot) =>
  Map.groupBy<Element | null, HTMLLabelElement>(root.querySelectorAll('label'), (label) => label.control),
);

export function referencedLabels(element: Element): Element[] | undefined {
  const ids = element.getAttribute('aria-labelledby');
  if (!ids) return undefined;
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

function labelText(label: Element, named: Element): string {
  const given = attributeOf(label, 'aria-label') || altOf(label);
  return given || (isRendered(label) ? contentOf(label, named) : wholeText(label));
}

function nativeName(element: Element): string {
  const captionTag = CAPTIONS[element.localName];
  const caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
  if (caption) return tidy(labelText(caption, element));
  if (element instanceof SVGUseElement) return symbolNameOf(element);
  if (element.localName === 'option' || element.localName === 'optgroup')
    return tidy(firstAttribute(element, ['label']));
  // An empty value takes the place of a button's default caption.
  return tidy((element.getAttribute('value') === '' ? '' : captionOf(element)) || altOf(element));
}

function altOf(element: Element): string {
  return fits(element, 'img, area, input[type=image]') ? firstAttribute(element, ['alt']) : '';
}

function symbolNameOf(use: SVGUseElement): string {
  const id = /^#(.+)/.exec(use.href.baseVal)?.[1];
  const symbol = id && (use.getRootNode() as Document | ShadowRoot).getElementById(id);
  const title = symbol ? symbol.querySelector(':scope > title') : null;
  return title ? wholeText(title) : '';
}

/** The words that a style sheet puts before and after an element. Icon fonts put private characters there. */
function generatedTextOf(element: Element): string {
  const texts = ['::before', '::after'].map((part) => getComputedStyle(element, part).content);
  const words = texts.map((content) => /"((?:[^"\\]|\\.)*)"$/.exec(content)?.[1] ?? '');
  const text = words.join(' ').replace(/\p{Co}|\\[\da-f]+ ?/giu, '');
  // A title says more than a sign does.
  return /\p{L}/u.test(text) || !element.hasAttribute('title') ? text : '';
}

function contentOf(parent: Element, named: Element, style = getComputedStyle(parent)): string {
  let text = '';
  for (const child of drawnChildren(parent, style)) {
    if (child instanceof Element) text += child === named ? ' ' : partOf(child, named);
    else if (child instanceof Text && style.visibility === 'visible') text += dataOf(child);
  }
  return text;
}

function partOf(element: Element, named: Element): string {
  const style = styleIfDrawn(element);
  if (!style || element.ariaHidden === 'true' || NESTED.has(element.role ?? '')) return '';
  const given = attributeOf(element, 'aria-label') || nativeName(element);
  if (given) return style.visibility === 'visible' ? ` ${given} ` : '';
  const content = contentOf(element, named, style);
  const title = !content && attributeOf(element, 'title');
  if (title) return ` ${title} `;
  return isInline(element, style.display) ? content : ` ${content} `;
}

function firstAttribute(element: Element, names: string[]): string {
  return names.map((name) => attributeOf(element, name)?.trim()).find(Boolean) ?? '';
}
