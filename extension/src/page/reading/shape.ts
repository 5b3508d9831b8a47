// Decides how an element appears in the outline. Every token costs, so wrappers and repeats are dropped.
import { clip } from '../../common/outline-line';
import { isEditor, isTextField } from '../secrets/controls';
import { isDraggable } from './clickable';
import { codeEditorOf } from './editors';
import { hasHiddenText, isHiddenBox } from './hidden-text';
import { hintOf } from './hints';
import { attributeOf, tidy } from './masking';
import { labelsOf, nameOf } from './names';
import type { Branch } from './outline-tree';
import { isPartOfName, isPlain, withoutRepeats } from './repeated-text';
import { CELLS, CONTROLS, NAMED_BY_CONTENT, roleOf } from './roles';
import { escapeBars } from './row-cells';
import { fieldValueOf, optionsOf, partStatesOf, statesOf } from './states';
import { isModal, isRendered } from './visibility';

/** Worth a line even when empty. */
const LEAVES = new Set(['iframe', 'canvas', 'video', 'audio', 'progressbar', 'meter']);
/** Worth a line only with a name. */
const GROUPINGS = new Set(['generic', 'paragraph', 'group', 'figure', 'region', 'document', 'application', 'img']);
/** Not worth a line around a single node. */
const HOLDERS = new Set(['list', 'listitem', 'form']);
const LONGEST_CLICKABLE_NAME = 100;
const LONGEST_CRYPTIC_NAME = 2;
const LONGEST_PLACEHOLDER = 60;
const SMALLEST_DROP_ZONE = 24;
/** A label for screen readers on an icon is a name like any other, unless it is longer than this. */
const LONGEST_HIDDEN_NAME = 40;

/** What the walker found out about an element. */
export interface Facts {
  element: Element;
  role: string;
  value: string | undefined;
  clickable: boolean;
  scrollable?: boolean;
  inView: boolean;
  /** How much of a list or grid is drawn, if not all. */
  part?: string;
}

/** The branches that stand for an element: one, or only its children's, or none. */
export function shape(facts: Facts, content: Branch[]): Branch[] {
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
  const showsHidden = !states.includes('hidden') && (!hasOnlyHiddenText || name.length > LONGEST_HIDDEN_NAME);
  const isNew = (child: Branch) => (showsHidden && isHidden(child)) || !isPartOfName(child, name, namedByContent);
  const children = withoutRepeats(content.filter(isNew));
  const branch: Branch = { role, name, states, element, value, inView, children, modal: inView && isModal(element) };

  if (scrollable) states.push('scrollable');
  if (facts.part) states.push(facts.part);
  const draggable = clickable && !CONTROLS.has(role) && isDraggable(element);
  if (draggable) states.push('draggable');
  if (isControl) return isLabel && !name && isSpeck(element) ? [] : [asControl(branch, element)];
  if (clickable && !draggable && role !== 'clickable') {
    states.push('clickable', ...(name || children.length > 0 ? [] : hintOf(element)));
  }
  if (role === 'heading' && content.length > 0 && !content.some(isPlain)) branch.name = undefined;
  if (isWrapper(branch, element)) return children;
  const [only] = children;
  const holdsJustAList = children.length === 1 && only?.role === 'list' && !only.name && !only.states?.length;
  return [holdsJustAList ? { ...branch, children: only.children } : branch];
}

/** A text field that is not drawn cannot be typed into, whatever its label shows. */
export function isStoodInFor(control: Element): boolean {
  return !isRendered(control) && !isTextField(control);
}

/** A label is all that shows of a control that the page has hidden, and a click on it reaches the control. */
export function standInFor(label: HTMLLabelElement, control: Element, inView: boolean): Branch {
  const role = roleOf(control);
  const name = nameOf(label, 'clickable') || nameOf(control);
  const [states, value] = [statesOf(control, role), fieldValueOf(control)];
  return { role, name, states, value, element: label, inView, children: [] };
}

/** A code editor is one field, without its line numbers and its hidden input. */
export function editorBranch(root: Element, inView: boolean): Branch {
  const input = codeEditorOf(root)?.input ?? root;
  const states = ['multiline', ...(isReadOnly(input) ? ['readonly'] : []), ...partStatesOf(root)];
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

/** A page that draws a control in its own style hides the input, and shows its label or what is around it. */
function isHiddenControl(element: Element, role: string): boolean {
  const isStyled = role !== 'textbox' && element.matches('input, select');
  if (!isStyled) return isHiddenBox(element);
  const faces = labelsOf(element).length > 0 ? labelsOf(element) : [element.parentElement ?? element];
  // A slider's input is often wrapped once more, within its thumb.
  const thumb = role === 'slider' ? (element.parentElement?.parentElement ?? []) : [];
  return [element, faces, thumb].flat().every(isHiddenBox);
}

const isReadOnly = (input: Element) => input.matches('[aria-readonly=true], [contenteditable=false]');
const isHidden = ({ role, states }: Branch) => role === 'text' && states?.includes('hidden') === true;

function asControl(branch: Branch, element: Element): Branch {
  const { name, value, inView, children, states = [] } = branch;
  const placeholder = value === '' && tidy(attributeOf(element, 'placeholder') ?? '');
  if (placeholder && placeholder !== name) {
    states.push(`placeholder=${JSON.stringify(clip(placeholder, LONGEST_PLACEHOLDER))}`);
  }
  if (!name && children.length === 0) states.push(...hintOf(element));
  const title = name && name.length <= LONGEST_CRYPTIC_NAME && tidy(attributeOf(element, 'title') ?? '');
  if (title && title !== name) states.push(`title=${JSON.stringify(clip(title, LONGEST_PLACEHOLDER))}`);
  const options = optionsOf(element);
  if (options.length === 0 && element instanceof HTMLSelectElement) states.push('no options');
  if (options.length > 0)
    children.push({ role: 'options', value: options.map(escapeBars).join(' | '), inView, children: [] });
  return branch;
}

function isWrapper({ role, name, states = [], children, modal }: Branch, element: Element): boolean {
  if (role === 'heading') return !name && children.length === 0;
  const isBareCell = /cell$/.test(role) && states.every((state) => state === 'clickable');
  if (isBareCell && children.length > 0 && children.every((child) => CONTROLS.has(child.role))) return true;
  if (name || modal || states.length > 0 || LEAVES.has(role)) return false;
  if (children.length === 0) return role !== 'list' || element.clientHeight < SMALLEST_DROP_ZONE;
  const hasText = children.some((child) => child.role === 'text');
  if (role === 'clickable') return children.every((child) => CONTROLS.has(child.role));
  return GROUPINGS.has(role) || (HOLDERS.has(role) && children.length === 1 && !hasText);
}

function isShortText(content: Branch[]): boolean {
  const length = content.reduce((sum, { name, value }) => sum + (name ?? value ?? '').length, 0);
  const hasSeveralTargets = content.filter((child) => child.role === 'text' && child.element).length > 1;
  return content.every(isPlain) && !hasSeveralTargets && length <= LONGEST_CLICKABLE_NAME;
}

function isSpeck(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return Math.min(width, height) <= 1;
}
