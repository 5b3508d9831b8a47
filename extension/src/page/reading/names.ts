// Computes accessible names, following the W3C's algorithm. The libraries for it read the values of embedded fields,
// secret ones included, and cannot see into closed shadow roots.
import { matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { maskAndTidy, maskedAttribute, maskedData } from './masking';
import { NAMED_BY_CONTENT, roleOf } from './roles';
import { captionOf, wholeText } from './text';
import { drawnChildren, isInline, isRendered, styleIfDrawn } from './visibility';

/** A submenu or group nested in an item is not part of the item's name. */
const NESTED_ROLES = new Set(['group', 'menu', 'listbox', 'tree', 'dialog']);
/** A tooltip library empties the title, and keeps it in an attribute of its own. */
const TITLES = ['title', 'data-original-title', 'data-bs-original-title'];
const CAPTIONS: Record<string, string> = { fieldset: 'legend', table: 'caption', figure: 'figcaption', svg: 'title' };

/** The element's accessible name, masked, or the empty string. */
export function nameOf(element: Element, role = roleOf(element)): string {
  return (
    explicitNameOf(element) ||
    (NAMED_BY_CONTENT.has(role) || role === 'clickable'
      ? maskAndTidy(contentOf(element, element)) || maskAndTidy(generatedTextOf(element))
      : '') ||
    maskAndTidy(firstAttribute(element, [...TITLES, 'placeholder', 'aria-placeholder', 'data-placeholder']))
  );
}

/** The name from an element's labels and attributes, not from its content. */
export function explicitNameOf(element: Element): string {
  const fromLabels = (labels: readonly Element[]) =>
    maskAndTidy(labels.map((each) => labelText(each, element)).join(' '));
  const referenced = referencedLabels(element);
  const labels = labelsOf(element);
  return (
    (referenced && fromLabels(referenced)) ||
    maskAndTidy(maskedAttribute(element, 'aria-label') ?? '') ||
    (labels.length > 0 && fromLabels(labels)) ||
    nativeName(element)
  );
}

/** An element's own `labels` searches the whole tree each time, which makes a table of checkboxes quadratic. */
export function labelsOf(control: Element): HTMLLabelElement[] {
  if (!('labels' in control)) return [];
  return labelsIn(control.getRootNode() as Document | ShadowRoot).get(control) ?? [];
}

const labelsIn = cachePerTask((root: Document | ShadowRoot) =>
  Map.groupBy<Element | null, HTMLLabelElement>(root.querySelectorAll('label'), (label) => label.control),
);

export function referencedLabels(element: Element): Element[] | undefined {
  const ids = element.getAttribute('aria-labelledby');
  if (!ids) return undefined;
  const root = element.getRootNode() as Document | ShadowRoot;
  return ids.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

function labelText(label: Element, named: Element): string {
  const given = maskedAttribute(label, 'aria-label') || altOf(label);
  return given || (isRendered(label) ? contentOf(label, named) : wholeText(label));
}

function nativeName(element: Element): string {
  const captionTag = CAPTIONS[element.localName];
  const caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
  if (caption) return maskAndTidy(labelText(caption, element));
  if (element instanceof SVGUseElement) return symbolNameOf(element);
  if (element.localName === 'option' || element.localName === 'optgroup')
    return maskAndTidy(firstAttribute(element, ['label']));
  // An empty value takes the place of a button's default caption.
  return maskAndTidy((element.getAttribute('value') === '' ? '' : captionOf(element)) || altOf(element));
}

function altOf(element: Element): string {
  return matchesSelector(element, 'img, area, input[type=image]') ? firstAttribute(element, ['alt']) : '';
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
  // Prefer the title to generated content that is only a symbol.
  return /\p{L}/u.test(text) || !element.hasAttribute('title') ? text : '';
}

function contentOf(parent: Element, named: Element, style = getComputedStyle(parent)): string {
  let text = '';
  for (const child of drawnChildren(parent, style)) {
    if (child instanceof Element) text += child === named ? ' ' : partOf(child, named);
    else if (child instanceof Text && style.visibility === 'visible') text += maskedData(child);
  }
  return text;
}

function partOf(element: Element, named: Element): string {
  const style = styleIfDrawn(element);
  if (!style || element.ariaHidden === 'true' || NESTED_ROLES.has(element.role ?? '')) return '';
  const given = maskedAttribute(element, 'aria-label') || nativeName(element);
  if (given) return style.visibility === 'visible' ? ` ${given} ` : '';
  const content = contentOf(element, named, style);
  const title = !content && maskedAttribute(element, 'title');
  if (title) return ` ${title} `;
  return isInline(element, style.display) ? content : ` ${content} `;
}

function firstAttribute(element: Element, names: string[]): string {
  return names.map((name) => maskedAttribute(element, name)?.trim()).find(Boolean) ?? '';
}
