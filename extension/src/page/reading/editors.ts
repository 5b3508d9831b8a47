// Recognises and reads code editors, which take their input in a hidden field and render only the lines in view.
import { EDITOR_TEXT, EDITOR_TEXT_REQUEST } from '../../protocol/page-events';

const KINDS = [
  { root: '.CodeMirror', input: 'textarea, .CodeMirror-code[contenteditable]', text: '.CodeMirror-line' },
  { root: '.monaco-editor[data-uri]', input: '.native-edit-context, textarea.inputarea', text: '.view-line' },
  { root: '.ace_editor:not(.ace_autocomplete)', input: '.ace_text-input', text: '.ace_line' },
  { root: '.cm-editor', input: '.cm-content', text: '.cm-line' },
];
export const CODE_EDITOR_ROOTS = KINDS.map(({ root }) => root).join();
const ROOT_CLASS = /(^| )(CodeMirror|monaco-editor|ace_editor|cm-editor)( |$)/;
/** What an editor shows beside its text: search boxes, completions and messages. */
const PANELS = `.CodeMirror-dialog, .cm-panels, .cm-tooltip, .ace_search, .find-widget.visible, .suggest-widget.visible,
  .monaco-hover, .rename-box, .zone-widget`;
/** Elements inside a line that are not part of its text. */
const DECORATIONS = '.cm-placeholder, .ace_placeholder, .CodeMirror-widget, [contenteditable=false]';

interface CodeEditor {
  root: Element;
  /** The selector of the editor's rendered lines. */
  text: string;
  /** The element that takes the keys. */
  input: Element | null;
}

export interface EditorText {
  text: string;
  /** False where only the drawn lines could be read, and there may be more. */
  isWhole: boolean;
}

/** The code editor that an element is or belongs to. Undefined inside its panels, which hold ordinary controls. */
export function codeEditorOf(element: Element): CodeEditor | undefined {
  const root = element.closest(`${CODE_EDITOR_ROOTS}, ${PANELS}`);
  const kind = root && KINDS.find((each) => root.matches(each.root));
  if (!kind || element instanceof HTMLInputElement) return undefined;
  return { root, text: kind.text, input: root.querySelector(kind.input) };
}

/** Fast enough to call for every element of a page. */
export function isCodeEditorRoot(element: Element): boolean {
  return ROOT_CLASS.test(element.getAttribute('class') ?? '') && codeEditorOf(element)?.root === element;
}

export function panelsOf(root: Element): Element[] {
  return [...root.querySelectorAll(PANELS)].filter((panel) => !panel.parentElement?.closest(PANELS));
}

/** The text of the code editor that an element belongs to, unmasked. */
export function editorTextOf(element: Element): EditorText | undefined {
  const editor = codeEditorOf(element);
  if (!editor) return undefined;
  const text = requestTextFromMainWorld(editor.root);
  if (text !== undefined) return { text, isWhole: true };
  // Only CodeMirror 6 marks the places where it has left text unrendered.
  const isWhole = editor.root.matches('.cm-editor') && !editor.root.querySelector('.cm-gap, .cm-foldPlaceholder');
  return { text: drawnLinesOf(editor).join('\n'), isWhole };
}

function requestTextFromMainWorld(root: Element): string | undefined {
  let text: unknown;
  const storeText = (event: Event) => {
    text = (event as CustomEvent).detail;
  };
  root.addEventListener(EDITOR_TEXT, storeText);
  root.dispatchEvent(new Event(EDITOR_TEXT_REQUEST, { composed: true }));
  root.removeEventListener(EDITOR_TEXT, storeText);
  return typeof text === 'string' ? text : undefined;
}

/** Monaco keeps its lines in any DOM order, and renders spaces as non-breaking ones. */
function drawnLinesOf({ root, text }: CodeEditor): string[] {
  return [...root.querySelectorAll(text)]
    .map((line) => ({ top: line.getBoundingClientRect().top, text: textOf(line) }))
    .sort((a, b) => a.top - b.top)
    .map((line) => (root.matches('.cm-editor') ? line.text : line.text.replace(/\u00a0/g, ' ').replace(/\u200b/g, '')));
}

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  return node.matches(DECORATIONS) ? '' : [...node.childNodes].map(textOf).join('');
}
