// Decides how an element appears in the outline. Wrappers and repeated text are dropped, to save tokens.
import { clip } from '../../common/outline-line';
import { isEditor, isTextField } from '../secrets/controls';
import { isDraggable } from './clickable';
import { codeEditorOf } from './editors';
import { hasHiddenText, isHiddenBox } from './hidden-text';
import { hintOf } from './hints';
import { maskAndTidy, maskedAttribute } from './masking';
import { labelsOf, nameOf } from './names';
import type { OutlineNode } from './outline-tree';
import { isPartOfName, isPlain, withoutRepeats } from './repeated-text';
import { CELLS, CONTROLS, NAMED_BY_CONTENT, roleOf } from './roles';
import { escapeBars } from './row-cells';
import { fieldValueOf, optionsOf, partialTextStatesOf, statesOf } from './states';
import { isModal, isRendered } from './visibility';

/** Roles that get a line even when empty. */
const LEAVES = new Set(['iframe', 'canvas', 'video', 'audio', 'progressbar', 'meter']);
/** Roles that get a line only if they have a name. */
const GROUPINGS = new Set(['generic', 'paragraph', 'group', 'figure', 'region', 'document', 'application', 'img']);
/** Roles that get no line if they contain only a single node. */
const CONTAINERS = new Set(['list', 'listitem', 'form']);
const MAX_CLICKABLE_NAME_LENGTH = 100;
const MAX_CRYPTIC_NAME_LENGTH = 2;
const MAX_PLACEHOLDER_LENGTH = 60;
const MIN_DROP_ZONE_PX = 24;
/** Hidden text up to this length is treated as an icon's screen-reader label, and is not flagged as hidden. */
const MAX_HIDDEN_NAME_LENGTH = 40;

/** What the walker found out about an element. */
interface ElementFacts {
  element: Element;
  role: string;
  value: string | undefined;
  clickable: boolean;
  scrollable?: boolean;
  inView: boolean;
  /** How much of a list or grid is drawn, if not all. */
  part?: string;
}

/** The outline nodes for an element: its own node, only its children's, or none. */
export function nodesFor(facts: ElementFacts, content: OutlineNode[]): OutlineNode[] {
  const { element, value, inView, scrollable } = facts;
  const clickable = facts.clickable && !scrollable;
  const role = clickable && (facts.role === 'generic' || facts.role === 'paragraph') ? 'clickable' : facts.role;
  const isLabel = clickable && (role === 'clickable' || CELLS.has(role)) && isShortText(content);
  const isControl = isLabel || CONTROLS.has(role);
  const namedByContent = isLabel || role === 'heading' || (isControl && NAMED_BY_CONTENT.has(role));
  const name = nameOf(element, namedByContent ? role : 'generic');
  const states = statesOf(element, role);
  const hasVisibleText = content.some((child) => child.value && !isHidden(child));
  const hasOnlyHiddenText = !hasVisibleText && content.some(isHidden);
  const isUnseen =
    role === 'heading' ? hasOnlyHiddenText : isControl && !hasVisibleText && isHiddenControl(element, role);
  if (isUnseen) states.push('hidden');
  else if (value && isEditor(element) && hasHiddenText(element)) states.push('has [hidden] text');
  const showsHidden = !states.includes('hidden') && (!hasOnlyHiddenText || name.length > MAX_HIDDEN_NAME_LENGTH);
  const isNew = (child: OutlineNode) => (showsHidden && isHidden(child)) || !isPartOfName(child, name, namedByContent);
  const children = withoutRepeats(content.filter(isNew));
  const node: OutlineNode = { role, name, states, element, value, inView, children, modal: inView && isModal(element) };

  if (scrollable) states.push('scrollable');
  if (facts.part) states.push(facts.part);
  const draggable = clickable && !CONTROLS.has(role) && isDraggable(element);
  if (draggable) states.push('draggable');
  if (isControl) return isLabel && !name && isTiny(element) ? [] : [asControl(node, element)];
  if (clickable && !draggable && role !== 'clickable') {
    states.push('clickable', ...(name || children.length > 0 ? [] : hintOf(element)));
  }
  if (role === 'heading' && content.length > 0 && !content.some(isPlain)) node.name = undefined;
  if (isWrapper(node, element)) return children;
  const [only] = children;
  const holdsJustAList = children.length === 1 && only?.role === 'list' && !only.name && !only.states?.length;
  return [holdsJustAList ? { ...node, children: only.children } : node];
}

/**
 * Whether a hidden control is represented by its label. Never a text field, which cannot be typed into while hidden.
 */
export function isRepresentedByLabel(control: Element): boolean {
  return !isRendered(control) && !isTextField(control);
}

/** The node for a hidden control. Its ref is the label's, since a click on the label reaches the control. */
export function hiddenControlNode(label: HTMLLabelElement, control: Element, inView: boolean): OutlineNode {
  const role = roleOf(control);
  const name = nameOf(label, 'clickable') || nameOf(control);
  const [states, value] = [statesOf(control, role), fieldValueOf(control)];
  return { role, name, states, value, element: label, inView, children: [] };
}

/** A code editor is one field, without its line numbers and its hidden input. */
export function editorNode(root: Element, inView: boolean): OutlineNode {
  const input = codeEditorOf(root)?.input ?? root;
  const states = ['multiline', ...(isReadOnly(input) ? ['readonly'] : []), ...partialTextStatesOf(root)];
  return {
    role: 'textbox',
    name: nameOf(input),
    states,
    value: fieldValueOf(root),
    element: root,
    inView,
    children: [],
  };
}

/** A custom-styled control hides its input, so it counts as hidden only if its label or parent is hidden too. */
function isHiddenControl(element: Element, role: string): boolean {
  const isStyled = role !== 'textbox' && element.matches('input, select');
  if (!isStyled) return isHiddenBox(element);
  const visibleParts = labelsOf(element).length > 0 ? labelsOf(element) : [element.parentElement ?? element];
  // A slider's input is often wrapped once more, within its thumb.
  const thumb = role === 'slider' ? (element.parentElement?.parentElement ?? []) : [];
  return [element, visibleParts, thumb].flat().every(isHiddenBox);
}

const isReadOnly = (input: Element) => input.matches('[aria-readonly=true], [contenteditable=false]');
const isHidden = ({ role, states }: OutlineNode) => role === 'text' && states?.includes('hidden') === true;

function asControl(node: OutlineNode, element: Element): OutlineNode {
  const { name, value, inView, children, states = [] } = node;
  const placeholder = value === '' && maskAndTidy(maskedAttribute(element, 'placeholder') ?? '');
  if (placeholder && placeholder !== name) {
    states.push(`placeholder=${JSON.stringify(clip(placeholder, MAX_PLACEHOLDER_LENGTH))}`);
  }
  if (!name && children.length === 0) states.push(...hintOf(element));
  const title = name && name.length <= MAX_CRYPTIC_NAME_LENGTH && maskAndTidy(maskedAttribute(element, 'title') ?? '');
  if (title && title !== name) states.push(`title=${JSON.stringify(clip(title, MAX_PLACEHOLDER_LENGTH))}`);
  const options = optionsOf(element);
  if (options.length === 0 && element instanceof HTMLSelectElement) states.push('no options');
  if (options.length > 0)
    children.push({ role: 'options', value: options.map(escapeBars).join(' | '), inView, children: [] });
  return node;
}

function isWrapper({ role, name, states = [], children, modal }: OutlineNode, element: Element): boolean {
  if (role === 'heading') return !name && children.length === 0;
  const isBareCell = /cell$/.test(role) && states.every((state) => state === 'clickable');
  if (isBareCell && children.length > 0 && children.every((child) => CONTROLS.has(child.role))) return true;
  if (name || modal || states.length > 0 || LEAVES.has(role)) return false;
  if (children.length === 0) return role !== 'list' || element.clientHeight < MIN_DROP_ZONE_PX;
  const hasText = children.some((child) => child.role === 'text');
  if (role === 'clickable') return children.every((child) => CONTROLS.has(child.role));
  return GROUPINGS.has(role) || (CONTAINERS.has(role) && children.length === 1 && !hasText);
}

function isShortText(content: OutlineNode[]): boolean {
  const length = content.reduce((sum, { name, value }) => sum + (name ?? value ?? '').length, 0);
  const hasSeveralTargets = content.filter((child) => child.role === 'text' && child.element).length > 1;
  return content.every(isPlain) && !hasSeveralTargets && length <= MAX_CLICKABLE_NAME_LENGTH;
}

function isTiny(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) <= 1;
}
