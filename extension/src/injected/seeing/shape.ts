// Decides how an element appears in the outline. Every token costs, so wrappers and repeats are dropped.
import type { Branch } from './branch';
import { hintOf } from './hints';
import { attributeOf, tidy } from './masking';
import { nameOf } from './names';
import { CELLS, CONTROLS, NAMED_BY_CONTENT, roleOf } from './roles';
import { fieldValueOf, optionsOf, statesOf } from './states';

/** Worth a line only with a name. */
const GROUPINGS = new Set(['generic', 'paragraph', 'group', 'figure', 'region', 'document', 'application', 'img']);
/** Worth a line even when empty. */
const LEAVES = new Set(['iframe', 'canvas', 'video', 'audio', 'progressbar', 'meter', 'img']);
const LONGEST_CLICKABLE_NAME = 100;
const SMALLEST_DROP_ZONE = 24;

/** What the walker found out about an element. */
export interface Facts {
  element: Element;
  role: string;
  value: string | undefined;
  clickable: boolean;
  scrollable?: boolean;
  inView: boolean;
}

/** The branches that stand for an element: one, or only its children's, or none. */
export function shape(facts: Facts, content: Branch[]): Branch[] {
  const { element, clickable, scrollable, inView } = facts;
  const isLabel = clickable && !scrollable && isShortText(content);
  const isRoleless = facts.role === 'generic' || facts.role === 'paragraph';
  const role = isRoleless && clickable && !scrollable ? 'clickable' : facts.role;
  const isControl = CONTROLS.has(role) || (isLabel && (role === 'clickable' || CELLS.has(role)));
  const namedByContent = isControl ? role === 'clickable' || NAMED_BY_CONTENT.has(role) : role === 'heading';
  const name = nameOf(element, namedByContent ? role : 'generic');
  const children = withoutRepeats(content.filter((child) => !isPartOfName(child, name, namedByContent)));
  const states = statesOf(element, role);
  const branch: Branch = { role, name, states, element, value: facts.value, inView, children };

  if (scrollable) states.push('scrollable');
  else if (clickable && !isControl && role !== 'clickable') states.push('clickable');
  if (isModal(element)) branch.modal = true;
  if (isControl) return [asControl(branch, element)];
  if (role === 'heading' && children.length === 1 && children[0]?.name === name) branch.name = undefined;
  if (!branch.modal && isWrapper(branch, element)) return children;
  if (role === 'table' || role === 'list' || role === 'form' || children.length !== 1) return [branch];
  // A list that is all there is in a landmark needs no line of its own.
  const [only] = children;
  return [
    only?.role === 'list' && !only.name && !only.states?.length ? { ...branch, children: only.children } : branch,
  ];
}

/** A label is all that shows of a control that the page has hidden, and a click on it reaches the control. */
export function standInFor(label: HTMLLabelElement, inView: boolean): Branch {
  const control = label.control ?? label;
  const role = roleOf(control);
  const name = nameOf(label, 'clickable');
  return {
    role,
    name,
    states: statesOf(control, role),
    value: fieldValueOf(control),
    element: label,
    inView,
    children: [],
  };
}

/** Drops a text that only repeats the name of the node next to it, as a label does. */
export function withoutRepeats(branches: Branch[]): Branch[] {
  return branches.filter(
    ({ role, value }, i) => role !== 'text' || (value !== branches[i + 1]?.name && value !== branches[i - 1]?.name),
  );
}

function asControl(branch: Branch, element: Element): Branch {
  const placeholder = branch.value === '' && tidy(attributeOf(element, 'placeholder') ?? '');
  if (placeholder && placeholder !== branch.name) {
    branch.states?.push(`placeholder=${JSON.stringify(placeholder.slice(0, 60).toWellFormed())}`);
  }
  const hint = !branch.name && branch.children.length === 0 && hintOf(element);
  if (hint) branch.states?.push(hint);
  const options = optionsOf(element);
  if (options.length > 0)
    branch.children = [{ role: 'options', value: options.join(' | '), inView: branch.inView, children: [] }];
  return branch;
}

function isWrapper({ role, name, states, children }: Branch, element: Element): boolean {
  if (states?.length && role !== 'heading') return false;
  if (LEAVES.has(role) && (name || role !== 'img')) return false;
  if (children.length === 0)
    return role === 'list' ? element.clientHeight < SMALLEST_DROP_ZONE : !name || role !== 'heading';
  if (name) return false;
  const isSingle = children.length === 1;
  if (role === 'listitem' || role === 'clickable') return isSingle && children[0]?.role !== 'text';
  return GROUPINGS.has(role) || (role === 'list' && isSingle);
}

function isShortText(content: Branch[]): boolean {
  const length = content.reduce((sum, { name, value }) => sum + (name ?? value ?? '').length, 0);
  return content.every(isPlain) && length <= LONGEST_CLICKABLE_NAME;
}

function isPlain({ role, states, children }: Branch): boolean {
  return (
    (role === 'text' || role === 'img' || role === 'heading') && children.length === 0 && !states?.includes('clickable')
  );
}

function isPartOfName(child: Branch, name: string, namedByContent: boolean): boolean {
  const text = child.name ?? child.value ?? '';
  if (!namedByContent) return child.role === 'text' && text === name;
  // A sign such as × adds nothing to the name that the page gave it.
  return isPlain(child) && (name.includes(text) || !/[\p{L}\p{N}]/u.test(text));
}

export function isModal(element: Element): boolean {
  return element.ariaModal === 'true' || (element.localName === 'dialog' && element.matches(':modal'));
}
