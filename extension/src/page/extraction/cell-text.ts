// Reads what a person sees in a cell, masked. Hidden text is judged within the cell, because a grid clips rows and
// columns that scrolling would show.

import { MASK } from '../../common/secrets/mask';
import { matchesBackground } from '../reading/contrast';
import { maskAndTidy, maskedAttribute, maskedData } from '../reading/masking';
import { fieldValueOf } from '../reading/states';
import { captionOf } from '../reading/text';
import { drawnChildren, isExcludedFromReading, isInline, isTitledIcon, styleIfDrawn } from '../reading/visibility';
import { isEditor } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';

const MIN_OPACITY = 0.05;
const MIN_SIZE_PX = 3;
const MIN_LINE_HEIGHT_PX = 5;
/** Text this far from its cell was moved off the page. */
const FAR_PX = 900;
const FIELDS = new Set(['input', 'select', 'textarea', 'progress', 'meter']);

const range = new Range();

/** An element's style, unless it and its content are hidden. */
export function styleIfShown(element: Element): CSSStyleDeclaration | undefined {
  const style = styleIfDrawn(element);
  // A styled checkbox is a transparent input over a picture.
  if (!style || isToggle(element)) return style;
  const fadesIn = () => /opacity|all/.test(style.transitionProperty) && style.transitionDuration !== '0s';
  const isRow = () => element.matches('tr, li, article, [role=row]');
  if (Number(style.opacity) < MIN_OPACITY && !(isRow() && fadesIn()) && element.getAnimations().length === 0) return;
  if (/inset\((?:[5-9]\d|100)%|circle\(0/.test(style.clipPath) || style.filter.includes('opacity(0)')) return;
  const isClipped = style.position === 'absolute' && /^rect\((?:[01]px,? ?){4}\)/.test(style.getPropertyValue('clip'));
  if (isClipped) return undefined;
  if (style.overflow === 'visible' || isInline(element, style.display)) return style;
  const { width, height } = element.getBoundingClientRect();
  // An empty cell may have no height.
  return width < MIN_SIZE_PX || (height < MIN_SIZE_PX && element.textContent !== '') ? undefined : style;
}

/**
 * The text of an element, with its line breaks and the values of its fields. If it has none, the names of its icons.
 *
 * @param isSkipped leaves out a descendant
 */
export function cellText(cell: Element, isSkipped?: (element: Element) => boolean): string {
  const icons: string[] = [];
  let cellBox: DOMRect | undefined;

  const isSeen = (node: Text, parent: Element) => {
    range.selectNodeContents(node);
    const box = range.getBoundingClientRect();
    cellBox ??= cell.getBoundingClientRect();
    const gap = Math.max(cellBox.left - box.right, box.left - cellBox.right, cellBox.top - box.bottom);
    const isOffPage = cellBox.width > 0 && gap > FAR_PX;
    return box.height >= MIN_LINE_HEIGHT_PX && !isOffPage && !matchesBackground(parent, box);
  };

  const textOf = (element: Element, separator?: string): string => {
    const style = styleIfShown(element);
    if (!style || (element !== cell && (isSkipped?.(element) || isExcludedFromReading(element)))) return '';
    if (element.localName === 'br') return '\n';
    const isVisible = style.visibility === 'visible';
    const value = isVisible ? controlValueOf(element) : undefined;
    if (value !== undefined) return ` ${value} `;
    if (isVisible) icons.push(iconNameOf(element));
    const { display } = style;
    const isRow = /flex|grid/.test(display) && !style.flexDirection.startsWith('column');
    let text = '';
    for (const child of drawnChildren(element, style)) {
      if (child instanceof Element) text += textOf(child, isRow ? ' ' : undefined);
      else if (!isVisible || !(child instanceof Text)) continue;
      else if (!/\S/.test(child.data)) text += ' ';
      else if (!isSeen(child, element)) continue;
      else text += style.whiteSpaceCollapse === 'collapse' ? maskedData(child).replace(/\n/g, ' ') : maskedData(child);
    }
    if (isInline(element, display)) return text;
    const around = separator ?? (/^(inline|table-cell)/.test(display) ? ' ' : '\n');
    return around + text + around;
  };

  const lines = textOf(cell).split('\n').map(maskAndTidy).filter(Boolean);
  return lines.join('\n') || maskAndTidy(icons.join(' '));
}

/** A table cell's text. Keeps the white space that the cell shows, as a database tool's cells do. */
export function exactCellText(cell: Element): string {
  const text = cellText(cell);
  if (text === '' || !/^\s|\s\s|[^\S ]|\s$/.test(cell.textContent)) return text;
  const shown = preservedTextIn(cell);
  // White space at both ends is the markup's.
  const exact = /^\s.*\s$/s.test(shown) ? shown.trim() : shown;
  // Any other difference means that a part is masked or hidden.
  return exact.trim().replace(/\s+/g, ' ') === text.replaceAll('\n', ' ') ? exact : text;
}

function preservedTextIn(element: Element): string {
  const isPreserved = /^(preserve|break-spaces)$/.test(getComputedStyle(element).whiteSpaceCollapse);
  const texts = [...element.childNodes].map((node) => {
    if (node instanceof Element) return preservedTextIn(node);
    return isPreserved && node instanceof Text ? node.data : '';
  });
  return texts.join('');
}

function isToggle(element: Element): element is HTMLInputElement {
  return element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');
}

function controlValueOf(element: Element): string | undefined {
  if (isToggle(element)) return isSecretField(element) ? MASK : String(element.checked);
  if (FIELDS.has(element.localName)) return fieldValueOf(element) ?? captionOf(element);
  if (!element.hasAttributes()) return undefined;
  if (element.ariaChecked) return isSecretField(element) ? MASK : String(element.ariaChecked === 'true');
  return isEditor(element) && isSecretField(element) ? fieldValueOf(element) : undefined;
}

function iconNameOf(element: Element): string {
  if (!element.hasAttributes()) return '';
  if (element.localName === 'img') return maskedAttribute(element, 'alt') ?? '';
  if (element.localName === 'svg' || element.role === 'img') return maskedAttribute(element, 'aria-label') ?? '';
  return isTitledIcon(element) ? (maskedAttribute(element, 'title') ?? '') : '';
}
