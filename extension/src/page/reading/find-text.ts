import { MASK } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { TextSearch } from '../../protocol/page-calls/reading';
import { fits } from '../dom';
import { elementOf, refOf } from '../refs';
import { isTextField } from '../secrets/controls';
import { isSecretField } from '../secrets/fields';
import { describeCandidate, describeElement } from './describe';
import { codeEditorOf, editorTextOf } from './editors';
import { flatAncestors, flatContains, flatElements } from './flat-tree';
import { hasHiddenText } from './hidden-text';
import { maskedLinesLike, standsAlone } from './masked-lines';
import { allowSpelled, attributeOf, tidy } from './masking';
import { roleOf } from './roles';
import { fieldValueOf } from './states';
import { comparable, gatherText } from './text';
import { isVisible } from './visibility';

const CODE_EDITORS = '.CodeMirror, .cm-editor, .monaco-editor, .ace_editor';
/** How many characters are quoted on each side of a match. */
const CONTEXT = 60;

/**
 * Looks for a text that the document, or the element `ref`, shows or names something by. Case and spacing do not
 * matter. Editable text is often what the agent itself typed, so it counts only if `ref` names it.
 */
export function findText(text: string, ref?: string): TextSearch {
  allowSpelled(text);
  const root = ref ? elementOf(ref) : document.documentElement;
  if (ref && isSecretField(root)) {
    throw new CommandError('not_actionable', `${describeElement(root)} holds a secret, which cannot be waited for.`);
  }
  const wanted = comparable(text);
  const has = (shown: string | undefined): shown is string => !!shown && comparable(tidy(shown)).includes(wanted);
  const found = (element: Element, shown: string) => ({ match: lineOf(element, tidy(shown), wanted) });
  const value = ref && isVisible(codeEditorOf(root)?.root ?? root) ? heldTextOf(root) : undefined;
  if (has(value)) return found(root, value);

  const namesEditable = ref !== undefined && flatAncestors(root).some(isEditable);
  const passesOver = (element: Element) => !namesEditable && isEditable(element);
  const editables: Element[] = [];
  const labelled: Element[] = [];
  let hasMask = false;
  const meet = (element: Element) => {
    const label = labelOf(element);
    hasMask ||= label?.includes(MASK) === true;
    if (passesOver(element)) editables.push(element);
    else if (has(label)) labelled.push(element);
  };
  const whole = isVisible(root) || !ref ? gatherText(root, meet, passesOver) : '';
  const shownWhole = tidy(whole);
  hasMask ||= shownWhole.includes(MASK);
  if (whole && comparable(shownWhole).includes(wanted)) {
    let line: TextSearch | undefined;
    const meetLine = (element: Element, shown: string) => {
      if (!line && (element === root || standsAlone(element)) && has(shown)) line = found(element, shown);
    };
    gatherText(root, meetLine, passesOver);
    return line ?? found(root, whole);
  }

  const fields = editables.flatMap((editable) => [...flatElements(editable).filter(isEditable)]);
  const named = labelled[0] ?? fields.find((field) => has(labelOf(field)));
  if (named) return found(named, labelOf(named) ?? '');
  const holds = (each: Element) => isVisible(each) && !isSecretField(each) && has(heldTextOf(each) ?? gatherText(each));
  const editable = editables.find(holds);
  const [masked] = hasMask ? maskedLinesLike(text, root) : [];
  return { editable: editable && refOf(editable), masked: masked && describeCandidate(masked), hasMask };
}

/** An element with its ref, if it is visible. */
export function lineIfVisible(ref: string): string | undefined {
  const element = elementOf(ref);
  return isVisible(element) ? `${describeElement(element)} [ref=${ref}]` : undefined;
}

/** Those of `refs` whose elements are, or lie in, the element `ref`. */
export function refsWithin(ref: string, refs: string[]): string[] {
  return refs.filter((each) => flatContains(elementOf(ref), elementOf(each)));
}

function isEditable(element: Element): boolean {
  return isTextField(element) || (element.hasAttribute('class') && fits(element, CODE_EDITORS));
}

/** A code editor draws only the lines in view, and its field holds few or none. */
function heldTextOf(element: Element): string | undefined {
  const editor = codeEditorOf(element);
  const isWholeEditor = editor?.root === element || editor?.input === element;
  return isWholeEditor ? editorTextOf(element)?.text : fieldValueOf(element);
}

function labelOf(element: Element): string | undefined {
  const label = attributeOf(element, 'aria-label') ?? attributeOf(element, 'alt');
  return label && element.checkVisibility({ visibilityProperty: true }) ? label : undefined;
}

function lineOf(element: Element, shown: string, wanted: string): string {
  const at = Math.max(shown.toLowerCase().indexOf(wanted), 0);
  const [start, end] = [Math.max(at - CONTEXT, 0), at + Math.min(wanted.length, 2 * CONTEXT) + CONTEXT];
  const excerpt = `${start > 0 ? '…' : ''}${shown.slice(start, end)}${end < shown.length ? '…' : ''}`;
  const role = roleOf(element);
  return `${role === 'generic' ? element.localName : role} ${JSON.stringify(excerpt.toWellFormed())}${hasHiddenText(element) ? ' [has [hidden] text]' : ''} [ref=${refOf(element)}]`;
}
