import { clip, piecesOf } from '../../common/outline-line';
import type { Detail, Heading, Line, Outline } from '../../protocol/page-calls/reading';
import { elementOf, refOf } from '../refs';
import { wallOf } from '../walls/wall';
import { focusedElement } from './flat-tree';
import { maskAddress, tidy } from './masking';
import type { Branch } from './outline-tree';
import { isRendered } from './visibility';
import { walk } from './walker';

/** After the colon their first text would read as their value. */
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
const LONGEST_URL = 2000;
const LONGEST_TITLE = 200;
const LONGEST_NAME = 150;
const LONGEST_TEXT = 500;
const LONGEST_OPTIONS = 200;

export function heading(): Heading {
  return { url: clip(maskAddress(location.href), LONGEST_URL), title: clip(tidy(document.title), LONGEST_TITLE) };
}

/** The lines of the document, or of the subtree at `ref`. Frames are leaves here. */
export function outline(detail: Detail, ref?: string): Outline {
  const root = ref ? elementOf(ref) : document.documentElement;
  const lines: Line[] = [];
  for (const branch of root && isRendered(root) ? walk(root) : []) addLines(lines, branch, 0, detail, false);
  const focused = focusedElement();
  const focus = focused && focused !== document.body ? refOf(focused) : undefined;
  return { ...heading(), lines, focus, wall: wallOf(), area: innerWidth * innerHeight };
}

function addLines(lines: Line[], branch: Branch, depth: number, detail: Detail, inModal: boolean): void {
  const { role, element, name, states } = branch;
  const modal = inModal || branch.modal || undefined;
  const place = { inView: branch.inView || undefined, modal, card: branch.card };
  const [first] = branch.children;
  const leadsWithText =
    !branch.value &&
    (branch.children.length === 1 || !SECTIONS.has(role)) &&
    first?.role === 'text' &&
    !first.states &&
    !(first.element && branch.children.length > 1);
  const [value, ...overflow] = fitted(
    branch,
    (leadsWithText ? first.value : branch.value) ?? '',
    detail,
    leadsWithText,
  );
  const isContinued = role === 'textbox' && overflow.length > 0;
  const allStates = isContinued ? [...(states ?? []), 'continued below; a fill replaces all of it'] : states;
  lines.push({
    depth,
    role,
    name: name ? clip(name, LONGEST_NAME) : undefined,
    states: allStates?.length ? allStates : undefined,
    ref: element && refOf(element, detail === 'brief'),
    value: value || undefined,
    ...place,
  });
  if (detail === 'full' && name && name.length > LONGEST_NAME) overflow.push(...piecesOf(name, LONGEST_TEXT));
  const isLeaf = role === 'text' || role === 'options';
  for (const piece of overflow) {
    const rest = isLeaf
      ? { depth, role, states: states?.length ? states : undefined }
      : { depth: depth + 1, role: 'text' };
    lines.push({ ...rest, value: role === 'textbox' ? piece : piece.trim(), ...place });
  }
  for (const child of branch.children.slice(leadsWithText ? 1 : 0)) addLines(lines, child, depth + 1, detail, !!modal);
}

/** Text is spread over lines, so that a cursor can reach all of it. A long value is cut unless it was asked for. */
function fitted({ role, states }: Branch, value: string, detail: Detail, isText: boolean): string[] {
  const escaped = states?.includes('multiline') ? value.replaceAll('\\', '\\\\') : value;
  const text = escaped.replace(/\r\n?|[\n\u2028\u2029]/g, '\\n');
  const longest = role === 'options' ? LONGEST_OPTIONS : LONGEST_TEXT;
  if (text.length <= longest) return [text];
  if (detail === 'full' || isText || role === 'text') return piecesOf(text, LONGEST_TEXT);
  const rest =
    role === 'options'
      ? `${text.split(' | ').length} options; a snapshot of the ref shows all`
      : `a part of ${value.length} characters, and a fill replaces them all; browser_read with the ref shows them`;
  return [`${clip(text, longest)} (${rest})`];
}
