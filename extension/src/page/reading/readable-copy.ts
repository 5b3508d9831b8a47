// Copies the rendered content as plain, masked HTML into an inert document, for conversion to Markdown.
import { isEditor, textIn } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { panelsOf } from './editors';
import { GridOrder } from './grid-order';
import { isHiddenText, markHidden } from './hidden-text';
import { mask, maskAndTidy, maskedAttribute, maskedData, maskPageUrl } from './masking';
import { CELLS, roleOf } from './roles';
import { fieldValueOf, isCodeField, partialTextStatesOf } from './states';
import { captionOf } from './text';
import { drawnPartAround, drawnPartOf, isPane } from './virtual-lists';
import { drawnChildren, isExcludedFromReading, isTitledIcon, overflowOf, styleIfDrawn } from './visibility';

const KEPT_TAGS = new Set('b blockquote br caption code del em hr i li ol p pre s strong ul'.split(' '));
const TAG_BY_ROLE: Record<string, string> = { table: 'table', grid: 'table', treegrid: 'table', row: 'tr' };
const MAX_LINE_HEIGHT_PX = 60;
const NAVIGATION_ROLES = new Set([
  'navigation',
  'banner',
  'contentinfo',
  'complementary',
  'search',
  'menubar',
  'toolbar',
]);

export class ReadableCopy {
  private readonly blank = document.implementation.createHTMLDocument();
  private readonly grids = new GridOrder();

  constructor(
    /** Whether menus, headers and side bars are left out. */
    private readonly omitsNavigation: boolean,
    /** Returns the marker text that replaces a frame. */
    private readonly markFrame: (iframe: Element) => string,
  ) {}

  of(roots: Element[]): HTMLElement {
    for (const root of roots) {
      this.appendNote(drawnPartAround(root), this.blank.body);
      this.copy(root, this.blank.body, roots);
    }
    return this.blank.body;
  }

  private copy(element: Element, into: Element, roots: Element[], inFlexRow = false): void {
    const style = styleIfDrawn(element);
    if (!style || isExcludedFromReading(element) || this.grids.wasJoined(element)) return;
    const role = roleOf(element);
    const isRoot = into === this.blank.body;
    if (!isRoot && (roots.includes(element) || (this.omitsNavigation && isSiteNavigation(element, role)))) return;
    if (overflowOf(element, style) !== 'visible' && element.clientHeight === 0) return;

    const visible = style.visibility === 'visible';
    if (visible && isPlainTextField(element, style)) {
      this.copyField(element, into);
      for (const panel of panelsOf(element)) this.copy(panel, into, roots);
      return;
    }
    this.appendNote(drawnPartOf(element, role, overflowOf(element, style) !== 'visible' && isPane(element)), into);
    const tag = tagFor(element, role, inFlexRow || /^(inline|contents)/.test(style.display));
    // A cell within a cell takes no column of its own.
    const copy = this.blank.createElement(tag === 'td' && into.closest('td, tr')?.localName === 'td' ? 'div' : tag);
    const isSpaced = inFlexRow || style.display.startsWith('inline-');
    into.append(...(isSpaced ? [' ', copy, ' '] : [copy]));
    const replacement = visible ? this.replacementTextFor(element, role) : undefined;
    if (replacement !== undefined) {
      copy.append(replacement);
      return;
    }
    const checked = visible && element.getAttribute('aria-checked');
    if (checked && !isSecretField(element)) copy.append(checked === 'true' ? '☑ ' : checked === 'mixed' ? '▣ ' : '☐ ');
    copyAttributes(element, copy);
    copy.toggleAttribute('data-header', role === 'columnheader');
    const isFlexRow =
      style.display.endsWith('flex') && style.flexDirection === 'row' && element.clientHeight < MAX_LINE_HEIGHT_PX;
    for (const child of this.grids.arrange(element, drawnChildren(element, style))) {
      if (child instanceof Element) this.copy(child, copy, roots, isFlexRow);
      else if (visible && child instanceof Text) copy.append(...this.textOf(child, style));
    }
  }

  /** Keeps every space and line of the field, since the agent may fill an edited copy back in. */
  private copyField(field: Element, into: Element): void {
    this.appendNote(partialTextStatesOf(field)[0], into);
    const value = fieldValueOf(field);
    if (!value) return;
    const block = into.appendChild(this.blank.createElement('pre'));
    block.toggleAttribute('data-field');
    block.append(value);
  }

  private appendNote(text: string | undefined, into: Element): void {
    if (text) into.appendChild(this.blank.createElement('p')).append(`(${text}.)`);
  }

  private textOf(node: Text, { whiteSpaceCollapse }: CSSStyleDeclaration): (string | Element)[] {
    const text = mask(maskedData(node));
    if (isHiddenText(node)) return [markHidden(text)];
    if (whiteSpaceCollapse === 'collapse' || node.parentElement?.closest('pre') || !text.includes('\n')) return [text];
    return text.split('\n').flatMap((line, i) => (i > 0 ? [this.blank.createElement('br'), line] : [line]));
  }

  private replacementTextFor(element: Element, role: string): string | undefined {
    if (role === 'iframe') return element.clientWidth > 1 ? this.markFrame(element) : '';
    if (role === 'canvas' && Math.min(element.clientWidth, element.clientHeight) > MAX_LINE_HEIGHT_PX) {
      const isOverlay = element.previousElementSibling?.localName === 'canvas';
      return isOverlay ? '' : ' (A canvas: only browser_take_screenshot shows what is on it.) ';
    }
    const isChoice = element instanceof HTMLInputElement && (role === 'checkbox' || role === 'radio');
    if (isChoice && !isSecretField(element)) return element.checked ? '☑ ' : '☐ ';
    if (element instanceof HTMLElement && element.isContentEditable && !isSecretField(element)) return undefined;
    const icon = (role === 'generic' || CELLS.has(role)) && isTitledIcon(element) && maskedAttribute(element, 'title');
    if (icon) return ` ${maskAndTidy(element.textContent)} (${icon.trim()}) `;
    const value = fieldValueOf(element) ?? (mask(captionOf(element)) || undefined);
    return value && ` ${value} `;
  }
}

/** A text area, a code editor, or an editable box that has lines or spaces to keep and no formatting. */
function isPlainTextField(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.localName === 'textarea' || isCodeField(element)) return true;
  if (!isEditor(element) || style.whiteSpaceCollapse === 'collapse') return false;
  return /\n|^\s| {2}/.test(textIn(element)) && !element.querySelector(':not(div, span, br, code)');
}

/** A header with an `h1` is kept, since it holds the page's title. */
function isSiteNavigation(element: Element, role: string): boolean {
  return NAVIGATION_ROLES.has(role) && !(role === 'banner' && element.querySelector('h1'));
}

function tagFor(element: Element, role: string, isInlineContent: boolean): string {
  const tag = element.localName;
  if (role === 'heading') return `h${Math.min(Number(element.ariaLevel ?? tag[1]) || 2, 6)}`;
  if (CELLS.has(role)) return 'td';
  if (tag === 'a' || tag === 'img' || KEPT_TAGS.has(tag)) return tag;
  if (role === 'iframe') return 'div';
  return TAG_BY_ROLE[role] ?? (isInlineContent ? 'span' : 'div');
}

function copyAttributes(element: Element, copy: Element): void {
  for (const name of ['alt', 'start', 'colspan', 'rowspan']) {
    const value = maskedAttribute(element, name);
    if (value) copy.setAttribute(name, value);
  }
  const language = /\blang(?:uage)?-(\w+)/.exec(maskedAttribute(element, 'class') ?? '')?.[1];
  if (language) copy.setAttribute('lang', language);
  const address =
    element instanceof HTMLAnchorElement ? element.href : element instanceof HTMLImageElement ? element.src : '';
  const isElsewhere = /^(https?|mailto|tel):/.test(address) && !element.getAttribute('href')?.startsWith('#');
  if (isElsewhere) copy.setAttribute('data-address', maskPageUrl(address));
}
