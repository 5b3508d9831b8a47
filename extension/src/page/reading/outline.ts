import { clip, splitText } from '../../common/outline-line';
import type { Detail, Line, Outline, UrlAndTitle } from '../../protocol/page-calls/reading';
import { visibleMessages } from '../recipes/messages';
import { elementOf, refOf } from '../refs';
import { wallOf } from '../walls/wall';
import { focusedElement } from './flat-tree';
import { maskAndTidy, maskPageUrl } from './masking';
import type { OutlineNode } from './outline-tree';
import { isRendered } from './visibility';
import { walk } from './walker';

// Builds the lines of a document's outline, for snapshots.

/** Roles whose first text is not printed after the colon, where it would look like their value. */
const SECTIONS = new Set([
  'form',
  'main',
  'group',
  'region',
  'dialog',
  'tabpanel',
  'generic',
  'toolbar',
  'radiogroup',
  'listbox',
  'tablist',
  'menu',
  'navigation',
  'search',
]);
const MAX_URL_LENGTH = 2000;
const MAX_TITLE_LENGTH = 200;
const MAX_NAME_LENGTH = 150;
const MAX_TEXT_LENGTH = 500;
const MAX_OPTIONS_LENGTH = 200;

export function urlAndTitle(): UrlAndTitle {
  return {
    url: clip(maskPageUrl(location.href), MAX_URL_LENGTH),
    title: clip(maskAndTidy(document.title), MAX_TITLE_LENGTH),
  };
}

/** The lines of the document, or of the subtree at `ref`. Frames are leaves here. */
export function outline(detail: Detail, ref?: string, withMessages = false): Outline {
  const root = ref ? elementOf(ref) : document.documentElement;
  const lines: Line[] = [];
  const blankItems: string[] = [];
  const nodes = root && isRendered(root) ? walk(root, { readsAll: detail !== 'partial', blankItems }) : [];
  for (const node of nodes) addLines(lines, node, 0, detail, {});
  const focused = focusedElement();
  const focus = focused && focused !== document.body ? refOf(focused) : undefined;
  const messages = withMessages ? visibleMessages() : undefined;
  return { ...urlAndTitle(), messages, lines, blankItems, focus, wall: wallOf(), area: innerWidth * innerHeight };
}

function addLines(
  lines: Line[],
  node: OutlineNode,
  depth: number,
  detail: Detail,
  outer: Pick<Line, 'modal' | 'item'>,
): void {
  const { role, element, name, states } = node;
  const modal = outer.modal || node.modal || undefined;
  const place = { inView: node.inView || undefined, modal, card: node.card, item: node.item ?? outer.item };
  const [first] = node.children;
  const leadsWithText =
    !node.value &&
    (node.children.length === 1 || !SECTIONS.has(role)) &&
    first?.role === 'text' &&
    !first.states &&
    !(first.element && node.children.length > 1);
  const [value, ...overflow] = splitOrTruncate(
    node,
    (leadsWithText ? first.value : node.value) ?? '',
    detail,
    leadsWithText,
  );
  const isContinued = role === 'textbox' && overflow.length > 0;
  const allStates = isContinued ? [...(states ?? []), 'continued below; a fill replaces all of it'] : states;
  lines.push({
    depth,
    role,
    name: name ? clip(name, MAX_NAME_LENGTH) : undefined,
    states: allStates?.length ? allStates : undefined,
    ref: element && refOf(element, detail !== 'full'),
    value: value || undefined,
    ...place,
  });
  if (detail === 'full' && name && name.length > MAX_NAME_LENGTH) overflow.push(...splitText(name, MAX_TEXT_LENGTH));
  const isLeaf = role === 'text' || role === 'options';
  for (const piece of overflow) {
    const rest = isLeaf
      ? { depth, role, states: states?.length ? states : undefined }
      : { depth: depth + 1, role: 'text' };
    lines.push({ ...rest, value: role === 'textbox' ? piece : piece.trim(), ...place });
  }
  for (const child of node.children.slice(leadsWithText ? 1 : 0)) addLines(lines, child, depth + 1, detail, place);
}

/**
 * Splits long text over several lines, so that paging reaches all of it. Truncates a long value unless detail is full.
 */
function splitOrTruncate({ role, states }: OutlineNode, value: string, detail: Detail, isText: boolean): string[] {
  const escaped = states?.includes('multiline') ? value.replaceAll('\\', '\\\\') : value;
  const text = escaped.replace(/\r\n?|[\n\u2028\u2029]/g, '\\n');
  const longest = role === 'options' ? MAX_OPTIONS_LENGTH : MAX_TEXT_LENGTH;
  if (text.length <= longest) return [text];
  if (detail === 'full' || isText || role === 'text') return splitText(text, MAX_TEXT_LENGTH);
  const rest =
    role === 'options'
      ? `${text.split(' | ').length} options; a snapshot of the ref shows all`
      : `a part of ${value.length} characters, and a fill replaces them all; browser_read with the ref shows them`;
  return [`${clip(text, longest)} (${rest})`];
}
