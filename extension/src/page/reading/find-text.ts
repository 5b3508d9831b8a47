import { MASK } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { TextSearch } from '../../protocol/page-calls/reading';
import { matchesSelector } from '../dom';
import { elementOf, refOf } from '../refs';
import { isTextField } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { describeCandidate, describeElement } from './describe';
import { codeEditorOf, editorTextOf } from './editors';
import { flatAncestors, flatContains, flatElements } from './flat-tree';
import { hasHiddenText } from './hidden-text';
import { maskedLinesLike, standsAlone } from './masked-lines';
import { maskAndTidy, maskedAttribute, unmaskQueriedValues } from './masking';
import { roleOf } from './roles';
import { fieldValueOf } from './states';
import { comparable, gatherText } from './text';
import { isVisible } from './visibility';

// Searches a document for visible text, for waits.

const CODE_EDITORS = '.CodeMirror, .cm-editor, .monaco-editor, .ace_editor';
/** How many characters are quoted on each side of a match. */
const CONTEXT_LENGTH = 60;

/**
 * Looks for a text in the visible text and labels of the document, or of the element `ref`. Ignores case and spacing.
 * Editable text is often what the agent itself typed, so it counts only if `ref` names the editable element.
 */
export function findText(text: string, ref?: string): TextSearch {
  unmaskQueriedValues(text);
  const root = ref ? elementOf(ref) : document.documentElement;
  if (ref && isSecretField(root)) {
    throw new CommandError('not_actionable', `${describeElement(root)} holds a secret, which cannot be waited for.`);
  }
  const wanted = comparable(text);
  const has = (shown: string | undefined): shown is string =>
    !!shown && comparable(maskAndTidy(shown)).includes(wanted);
  const found = (element: Element, shown: string) => ({ match: lineOf(element, maskAndTidy(shown), wanted) });
  const value = ref && isVisible(codeEditorOf(root)?.root ?? root) ? heldTextOf(root) : undefined;
  if (has(value)) return found(root, value);

  const namesEditable = ref !== undefined && flatAncestors(root).some(isEditable);
  const isSkipped = (element: Element) => !namesEditable && isEditable(element);
  const editables: Element[] = [];
  const labelled: Element[] = [];
  let hasMask = false;
  const visit = (element: Element) => {
    const label = labelOf(element);
    hasMask ||= label?.includes(MASK) === true;
    if (isSkipped(element)) editables.push(element);
    else if (has(label)) labelled.push(element);
  };
  const whole = isVisible(root) || !ref ? gatherText(root, visit, isSkipped) : '';
  const shownWhole = maskAndTidy(whole);
  hasMask ||= shownWhole.includes(MASK);
  if (whole && comparable(shownWhole).includes(wanted)) {
    let line: TextSearch | undefined;
    const visitLine = (element: Element, shown: string) => {
      if (!line && (element === root || standsAlone(element)) && has(shown)) line = found(element, shown);
    };
    gatherText(root, visitLine, isSkipped);
    return line ?? found(root, whole);
  }

  const fields = editables.flatMap((editable) => [...flatElements(editable).filter(isEditable)]);
  const named = labelled[0] ?? fields.find((field) => has(labelOf(field)));
  if (named) return found(named, labelOf(named) ?? '');
  const containsText = (each: Element) =>
    isVisible(each) && !isSecretField(each) && has(heldTextOf(each) ?? gatherText(each));
  const editable = editables.find(containsText);
  const [masked] = hasMask ? maskedLinesLike(text, root) : [];
  return { editable: editable && refOf(editable), masked: masked && describeCandidate(masked), hasMask };
}

/** Describes an element with its ref, if it is visible. */
export function lineIfVisible(ref: string): string | undefined {
  const element = elementOf(ref);
  return isVisible(element) ? `${describeElement(element)} [ref=${ref}]` : undefined;
}

/** Those of `refs` whose elements are, or lie in, the element `ref`. */
export function refsWithin(ref: string, refs: string[]): string[] {
  return refs.filter((each) => flatContains(elementOf(ref), elementOf(each)));
}

function isEditable(element: Element): boolean {
  return isTextField(element) || (element.hasAttribute('class') && matchesSelector(element, CODE_EDITORS));
}

/** A code editor draws only the lines in view, and its field holds few or none. */
function heldTextOf(element: Element): string | undefined {
  const editor = codeEditorOf(element);
  const isWholeEditor = editor?.root === element || editor?.input === element;
  return isWholeEditor ? editorTextOf(element)?.text : fieldValueOf(element);
}

function labelOf(element: Element): string | undefined {
  const label = maskedAttribute(element, 'aria-label') ?? maskedAttribute(element, 'alt');
  return label && element.checkVisibility({ visibilityProperty: true }) ? label : undefined;
}

function lineOf(element: Element, shown: string, wanted: string): string {
  const at = Math.max(shown.toLowerCase().indexOf(wanted), 0);
  const [start, end] = [
    Math.max(at - CONTEXT_LENGTH, 0),
    at + Math.min(wanted.length, 2 * CONTEXT_LENGTH) + CONTEXT_LENGTH,
  ];
  const excerpt = `${start > 0 ? '…' : ''}${shown.slice(start, end)}${end < shown.length ? '…' : ''}`;
  const role = roleOf(element);
  return `${role === 'generic' ? element.localName : role} ${JSON.stringify(excerpt.toWellFormed())}${hasHiddenText(element) ? ' [has [hidden] text]' : ''} [ref=${refOf(element)}]`;
}
