// Masks secrets in page text. All text passes through here before it is truncated, matched or used as a name.

import { withoutInvisibleText } from '../../common/invisible-characters';
import { echoesIn, mayHaveEcho, tracesIn } from '../../common/secrets/echoes';
import { MASK, maskText, maskUrl } from '../../common/secrets/mask';
import { mergeSpans, type Span } from '../../common/secrets/spans';
import { isDistinctive } from '../../common/secrets/values';
import type { ValuesToMask } from '../../protocol/page-calls/envelope';
import { matchesSelector } from '../dom';
import { cachePerTask } from '../secrets/cache-per-task';
import { deepQuery, textIn } from '../secrets/controls';
import { hasSecretFields, isSecretField, secretValues } from '../secrets/fields';
import { shadowRootOf } from './flat-tree';

const URL_ATTRIBUTES = new Set(['href', 'src', 'action', 'formaction', 'data', 'poster', 'cite', 'ping']);

/** Soft hyphens, zero-width spaces and marks of direction. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** Leaves single spaces alone, so that most texts need not be copied. */
const UNTIDY_SPACE = /\s{2,}|[^\S ]/g;
const CODE = 'script, style';
const HIGHLIGHT = 'mark, b, strong, em';
const MASKS = new RegExp(`(?:${MASK})+`, 'g');

/** Separates the texts of two nodes. An echo may span it, and it counts as a word boundary. */
const NODE_SEPARATOR = '\u200b';

let known: ValuesToMask = { secrets: [], privates: [] };
let queriedValues: string[] = [];
const unreported = new Set<string>();

export function setKnownSecrets(masked: ValuesToMask): void {
  known = masked;
}

/**
 * Unmasks, for the current call, the private values that its query contains in full, so that a word which the person
 * happened to type does not hide a button. Never unmasks a secret. Call this before anything is masked.
 */
export function unmaskQueriedValues(...query: string[]): void {
  const text = query.join('\n');
  queriedValues =
    tracesIn(text, known.privates).length > 0
      ? known.privates.filter((value) => tracesIn(text, [value]).length > 0)
      : [];
  queueMicrotask(() => {
    queriedValues = [];
  });
}

/** The values found in secret fields since the last call, for the vault. */
export function takeNewSecrets(): string[] {
  const values = [...unreported];
  unreported.clear();
  return values;
}

const secretsOf = cachePerTask((_: Document) => {
  const fresh = secretValues().filter((value) => isDistinctive(value) && !known.secrets.includes(value));
  for (const value of fresh) unreported.add(value);
  return [...known.secrets, ...known.privates.filter((value) => !queriedValues.includes(value)), ...fresh];
});

const hasMaskedText = cachePerTask((_: Document) => hasSecretFields());

export function hasValuesToMask(): boolean {
  return secretsOf(document).length > 0;
}

/** Reads the document's secret fields, so that their values reach the vault with this call's reply. */
export function collectSecrets(): void {
  secretsOf(document);
}

export function mask(text: string): string {
  return maskText(withoutInvisibleText(text), secretsOf(document));
}

export function maskPageUrl(url: string): string {
  return maskUrl(url, secretsOf(document));
}

/** Masks a text, and collapses each run of white space to one space. */
export function maskAndTidy(text: string): string {
  if (text === '') return text;
  return mask(text).replace(INVISIBLE, '').replace(UNTIDY_SPACE, ' ').replace(MASKS, MASK).trim();
}

/** An attribute's value, masked. */
export function maskedAttribute(element: Element, name: string): string | undefined {
  const value = element.getAttribute(name);
  if (!value || name === 'type') return value ?? undefined;
  if (name === 'value' && element instanceof HTMLInputElement && element.type === 'hidden') return MASK;
  if (name === 'srcdoc' || (name === 'content' && element instanceof HTMLMetaElement)) return MASK;
  if (/value|checked/.test(name) && secretFieldsOf(element).length > 0) return MASK;
  const isInValue = (field: Element) => textIn(field) !== '' && value.includes(textIn(field));
  if (name.startsWith('data-') && secretFieldsOf(element).some(isInValue)) return MASK;
  return URL_ATTRIBUTES.has(name) ? maskPageUrl(value) : mask(value);
}

/** The secret fields whose values an element may reflect: itself, or those that it hosts as a web component. */
const secretFieldsOf = cachePerTask((element: Element): Element[] => {
  if (isSecretField(element)) return [element];
  const inside = element.localName.includes('-') ? element : shadowRootOf(element);
  return inside ? deepQuery(inside, 'input, textarea, select, [contenteditable]').filter(isSecretField) : [];
});

/** A text node's text with its part of any echo masked, also of an echo that spans several elements. */
export function maskedData(node: Text): string {
  if (!hasValuesToMask() && !hasMaskedText(document)) return node.data;
  const spans = secretSpansIn(node.getRootNode() as Document | ShadowRoot).get(node);
  if (!spans) return node.data;
  return spans.reduceRight((text, { start, end }) => text.slice(0, start) + MASK + text.slice(end), node.data);
}

/** For each text node of a tree, the spans that must be masked, sorted and not overlapping. */
export const secretSpansIn = cachePerTask((root: Document | ShadowRoot): Map<Text, Span[]> => {
  const spans = new Map<Text, Span[]>();
  const nodes = hasValuesToMask() && mayHaveEcho(textOf(root), secretsOf(document)) ? textNodesIn(root) : [];
  const texts = nodes.map((node, i) => node.data + (isOneWord(node, nodes[i + 1]) ? '' : NODE_SEPARATOR));
  const echoes = mergeSpans(echoesIn(texts.join(''), secretsOf(document)));
  let offset = 0;
  let next = 0;
  for (const [i, node] of nodes.entries()) {
    const end = offset + node.length;
    for (let echo = echoes[next]; echo && echo.start < end; echo = echoes[++next]) {
      const part = { start: Math.max(echo.start, offset) - offset, end: Math.min(echo.end, end) - offset };
      if (node.data.slice(part.start, part.end).trim()) spans.set(node, [...(spans.get(node) ?? []), part]);
      if (echo.end > end) break;
    }
    offset += texts[i]?.length ?? 0;
  }
  for (const field of root.querySelectorAll('[contenteditable], textarea, body')) {
    if (!isSecretField(field)) continue;
    for (const node of textNodesIn(field)) spans.set(node, [{ start: 0, end: node.length }]);
  }
  return spans;
});

/** Whether a word or a number continues from one node into the next, as when a search highlights a part of it. */
function isOneWord(left: Text, right: Text | undefined): boolean {
  const marked = [left.nextSibling, right?.previousSibling].find(
    (each) => each instanceof Element && matchesSelector(each, HIGHLIGHT) && each.childNodes.length === 1,
  );
  if (!right || !(marked instanceof Element) || !(marked.contains(left) || marked.contains(right))) return false;
  if (!/^(\p{L}\p{Ll}|\d\d)$/u.test(left.data.slice(-1) + right.data.slice(0, 1))) return false;
  const { display, marginInline, paddingInline } = getComputedStyle(marked);
  return display === 'inline' && marginInline === '0px' && (paddingInline === '0px' || matchesSelector(marked, 'mark'));
}

/**
 * The joined text of `textNodesIn`. Far faster than visiting each node, and enough to rule out echoes on most pages.
 */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  if (node instanceof Element && matchesSelector(node, CODE)) return '';
  if (node instanceof Element && !node.querySelector(CODE)) return node.textContent;
  let text = '';
  for (let child = node.firstChild; child; child = child.nextSibling) text += textOf(child);
  return text;
}

function textNodesIn(root: Node): Text[] {
  const nodes: Text[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (!(node.parentElement && matchesSelector(node.parentElement, CODE))) nodes.push(node as Text);
  }
  return nodes;
}
