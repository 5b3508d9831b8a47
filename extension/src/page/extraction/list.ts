import { mergeColumns } from '../../common/extraction/columns';
import { hashOf } from '../../common/hash';
import type { Column, FieldKinds, ItemRule } from '../../protocol/page-calls/extraction';
import { matchesSelector } from '../dom';
import { flatChildren, flatElements } from '../reading/flat-tree';
import { mask, maskPageUrl } from '../reading/masking';
import { isExcludedFromReading, isInline } from '../reading/visibility';
import { cellText, styleIfShown } from './cell-text';
import { type Collection, childrenOf, inVisualOrder, type Line } from './collection';
import { headerNamesAbove } from './table';

const ITEMS = 'li, article, [role=listitem], [role=article], [role=option], [role=treeitem], [role=row]';
const NEVER_ITEMS = /^(script|style|template|br|hr|option|svg|path|input|label|button|td|th|tr|tbody|dt|dd|h\d)$/;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const WHOLE_FIELDS = `${HEADINGS}, input, select, textarea, ul, ol, table, [aria-checked]`;
const SEPARATORS = /^[\s|·•,;–—\-/:()[\]]*$/;
const LAYOUT_CLASS =
  /\d|:|^(?:tw|is|has|js|[mpwh][xytblr]?|text|font|flex|grid|items|justify|col|row|cell|d|css|sc|block|inline|truncate)(?:-|$)/;
const CELL_CLASS = /(?:cell|(?:^|[_-])td)$/i;
const LINK: Column = { key: 'link', name: 'link' };

interface Field {
  readonly element: Element;
  /** The tags and first classes from the item down to the field. */
  readonly kind: string;
  readonly classes: string;
  readonly name: string;
  readonly text: string;
}

/** A list of like items. A column holds the fields that have the same place in their items' markup. */
export class List implements Collection {
  readonly #columns: Column[] = [];
  /** A virtual table may draw its header as a table, and its rows as a list. */
  #headers?: string[];

  constructor(
    readonly root: Element,
    private readonly rule: ItemRule,
    private readonly kinds: FieldKinds = {},
  ) {}

  lines(): Line[] {
    if (this.rule.tag === 'dt') return termsOf(this.root);
    const parents = this.rule.isGrouped ? childrenOf(this.root) : [this.root];
    const children = parents.flatMap(childrenOf).filter((child) => child.localName === this.rule.tag);
    const { className } = this.rule;
    const isMember = (child: Element) => !className || child.classList.contains(className);
    // A featured item may have a class of its own, but it has the same parts.
    const parts = new Set(children.values().filter(isMember).take(5).flatMap(partsOf));
    const items = children.filter((child) => isMember(child) || partsOf(child).some((part) => parts.has(part)));
    return inVisualOrder(items.map((item) => [item]));
  }

  read(lines: Line[]) {
    const fieldsIn = (piece: Element) => fieldsOf(piece, this.rule.tag === 'dt' ? piece.localName : '');
    const items = lines.map((line) => (isShown(line[0]) ? line.flatMap(fieldsIn) : undefined));
    const groups = items.flatMap((fields) => [...Map.groupBy(fields ?? [], ({ kind }) => kind)]);
    // Fields of one kind that occur together are told apart by their other classes. Otherwise those show a state.
    for (const [kind, fields] of groups)
      if (new Set(fields.map(({ classes }) => classes)).size > 1) this.kinds[kind] ??= true;
    for (const [kind] of groups) this.kinds[kind] ??= false;
    return items.map((fields, i) => fields && this.#align(fields, lines[i]?.[0]));
  }

  columns(): Column[] {
    return this.#columns;
  }

  declaredRows(): number | undefined {
    const item = this.lines()[0]?.[0];
    return Number(item?.ariaSetSize) || undefined;
  }

  #align(fields: Field[], item: Element | undefined): Record<string, string> {
    const row: Record<string, string> = {};
    const cells = item ? childrenOf(item) : [];
    this.#headers ??= headerNamesAbove(this.root);
    const headers = this.#headers.length === cells.length ? this.#headers : [];
    const columns = fields.map(({ element, kind, classes, name, text }) => {
      const base = this.kinds[kind] ? `${kind}-${classes}` : kind;
      let key = base;
      for (let n = 2; key in row; n++) key = `${base}-${n}`;
      row[key] = text;
      return { key, name: headers.find((_, i) => cells[i]?.contains(element)) || name };
    });
    const link = item && fields.length > 0 && linkOf(item);
    if (link) row[LINK.key] = link;
    mergeColumns(this.#columns, link ? [...columns, LINK] : columns);
    return row;
  }
}

/** The rule that picks the like children of an element, if it has at least `atLeast`. */
export function itemRuleOf(parent: Element, atLeast: number): ItemRule | undefined {
  if (parent.localName === 'dl' && termsOf(parent).length >= atLeast) return { tag: 'dt' };
  const own = likeChildren(childrenOf(parent), atLeast);
  if (!own) return undefined;
  // Rows of cards: every child holds only cards, and perhaps a heading.
  const inner = own.items
    .slice(0, 20)
    .flatMap(childrenOf)
    .filter((child) => !matchesSelector(child, HEADINGS));
  const cards = inner.length > Math.min(own.items.length, 20) ? likeChildren(inner, inner.length) : undefined;
  const isCard = (card: Element) => fieldsOf(card, '').length > 1;
  const areCards = cards && (cards.rule.className || cards.rule.tag === 'article') && cards.items.every(isCard);
  return areCards ? { ...cards.rule, isGrouped: true } : own.rule;
}

/** Each term of a description list, with its descriptions. */
function termsOf(list: Element): Line[] {
  const lines: [Element, ...Element[]][] = [];
  for (const child of childrenOf(list)) {
    if (child.localName === 'dt') lines.push([child]);
    else if (child.localName === 'dd') lines.at(-1)?.push(child);
  }
  return lines;
}

/** Whether a term names one of an item's fields. In a list of terms, it is the item's title. */
function isFieldName(term: Element, item: Element): boolean {
  return term.localName === 'dt' && item.contains(term.closest('dl') ?? item);
}

function likeChildren(children: Element[], atLeast: number): { rule: ItemRule; items: Element[] } | undefined {
  if (children.length < atLeast) return undefined;
  const [tag, ofTag] = largest(
    Map.groupBy(
      children.filter(({ localName }) => !NEVER_ITEMS.test(localName)),
      ({ localName }) => localName,
    ),
  );
  if (!tag || ofTag.length < atLeast) return undefined;
  if (ofTag.every((child) => matchesSelector(child, ITEMS))) return { rule: { tag }, items: ofTag };
  const uses = ofTag.flatMap((child) => [...child.classList].map((name) => ({ name, child })));
  const [className, ofClass] = largest(Map.groupBy(uses, ({ name }) => name));
  const [, ofShape] = largest(Map.groupBy(ofTag, (child) => childrenOf(child)[0]?.localName ?? ''));
  if (ofClass.length >= atLeast && ofClass.length > ofTag.length * 0.7) {
    return { rule: { tag, className }, items: ofClass.map(({ child }) => child) };
  }
  // Sections of a page have different classes. Items have none, or alternate between two.
  const classCount = new Set(ofTag.map((child) => child.classList[0])).size;
  const areAlike = ofShape.length > ofTag.length * 0.7 && classCount <= Math.max(1, ofTag.length / 2);
  if (areAlike) return { rule: { tag }, items: ofTag };
  return ofClass.length >= Math.max(atLeast, 2)
    ? { rule: { tag, className }, items: ofClass.map(({ child }) => child) }
    : undefined;
}

function largest<T>(groups: Map<string, T[]>): [string | undefined, T[]] {
  return [...groups].reduce<[string | undefined, T[]]>((a, b) => (b[1].length > a[1].length ? b : a), [undefined, []]);
}

function partsOf(item: Element): string[] {
  const parts = childrenOf(item).map((child) => `${child.localName}.${child.classList[0] ?? ''}`);
  return parts.length > 1 ? [parts.slice(0, 2).join()] : [];
}

function isShown(item: Element): boolean {
  const style = styleIfShown(item);
  return style?.visibility === 'visible' && (style.display === 'contents' || item.checkVisibility());
}

/** The texts in an element. One with words of its own is a field together with its inline children. */
function fieldsOf(element: Element, path: string, named = element, item = element): Field[] {
  if (!styleIfShown(element) || (path && isExcludedFromReading(element))) return [];
  const children = childrenOf(element);
  const field = (text: string): Field[] => {
    const [kind, classes] = [path, [...named.classList].join()].map((each) => hashOf(each).toString(36));
    return text
      ? [{ element, kind: `f${kind}`, classes: classes ?? '', name: path ? nameOf(named, item) : 'text', text }]
      : [];
  };
  if (children.length === 0 || (path && matchesSelector(element, WHOLE_FIELDS))) return field(cellText(element));
  const hasWords = flatChildren(element).some((node) => node instanceof Text && !SEPARATORS.test(node.data));
  const isBlock = (child: Element) => !isInline(child, getComputedStyle(child).display) && child.localName !== 'br';
  const apart = hasWords ? children.filter(isBlock) : children;
  const ordinals = ordinalsAmongTwins(apart, item);
  const inner = apart.flatMap((child) => {
    if (isFieldName(child, item)) return [];
    // A link or an emphasis around the whole of a field does not make it another field.
    const isWrapper = path && children.length === 1 && !hasWords && matchesSelector(child, 'a, b, strong, em, i, mark');
    if (isWrapper) return fieldsOf(child, path, named, item);
    const step = labelOf(child, item) || child.classList[0]?.replace(/--.*/, '') || '';
    return fieldsOf(
      child,
      `${path}>${child.localName}.${step}:${ordinals.get(child) ?? 0}`,
      nameOf(child, item) || children.length > 1 || !path ? child : named,
      item,
    );
  });
  return hasWords ? [...field(cellText(element, (child) => apart.includes(child))), ...inner] : inner;
}

/** Siblings that look the same are told apart by their order, in which an empty one keeps its place. */
function ordinalsAmongTwins(siblings: Element[], item: Element): Map<Element, number> {
  const isCell = (each: Element) => CELL_CLASS.test(each.classList[0] ?? '');
  // Some items have a wrapper for a picture, and others do not.
  const counted = siblings.filter((each) => isCell(each) || each.childElementCount === 0 || each.textContent.trim());
  // A cell's other classes show its state.
  const lookOf = (each: Element) =>
    `${each.localName} ${isCell(each) ? each.classList[0] : each.classList} ${labelOf(each, item)}`;
  const groups = Map.groupBy(counted, lookOf).values();
  return new Map(groups.flatMap((twins) => twins.map((each, ordinal) => [each, ordinal] as const)));
}

/** The name that the markup gives a field outright. */
function labelOf(field: Element, item: Element): string {
  const term = field.localName === 'dd' && field.previousElementSibling;
  if (term && isFieldName(term, item)) return cellText(term).replace(/:$/, '');
  return mask(
    field.getAttribute('itemprop') ?? field.getAttribute('data-label') ?? field.getAttribute('data-field') ?? '',
  );
}

function nameOf(field: Element, item: Element): string {
  const className = field.classList[0] ?? '';
  const byClass = LAYOUT_CLASS.test(className) ? '' : mask(className.replace(/^.*__|--.*/g, ''));
  return (
    labelOf(field, item) ||
    byClass ||
    (matchesSelector(field, `${HEADINGS}, dt`) ? 'title' : field.localName === 'time' ? 'time' : '')
  );
}

/** The address that an item leads to: that of its heading, or else of its first link with a text. */
function linkOf(item: Element): string | undefined {
  const links = [...flatElements(item)]
    .filter((each) => each instanceof HTMLAnchorElement)
    .filter(
      (link) =>
        /^https?:/.test(link.href) &&
        !link.getAttribute('href')?.startsWith('#') &&
        link.checkVisibility() &&
        cellText(link),
    );
  const link = links.find((each) => each.closest(HEADINGS) ?? each.querySelector(HEADINGS)) ?? links[0];
  return link && maskPageUrl(link.href);
}
