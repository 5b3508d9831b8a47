// Code editors: they take their input in a hidden field, and draw only the lines in view.
import { EDITOR_TEXT, EDITOR_TEXT_REQUEST } from '../../protocol/page-events';

const KINDS = [
  { root: '.CodeMirror', input: 'textarea, .CodeMirror-code[contenteditable]', text: '.CodeMirror-line' },
  { root: '.monaco-editor[data-uri]', input: '.native-edit-context, textarea.inputarea', text: '.view-line' },
  { root: '.ace_editor:not(.ace_autocomplete)', input: '.ace_text-input', text: '.ace_line' },
  { root: '.cm-editor', input: '.cm-content', text: '.cm-line' },
];
const ROOTS = KINDS.map(({ root }) => root).join();
const ROOT_CLASS = /(^| )(CodeMirror|monaco-editor|ace_editor|cm-editor)( |$)/;
/** What an editor shows beside its text: search boxes, completions and messages. */
const PANELS = `.CodeMirror-dialog, .cm-panels, .cm-tooltip, .ace_search, .find-widget.visible, .suggest-widget.visible,
  .monaco-hover, .rename-box, .zone-widget`;
/** Drawn in a line, though no part of its text. */
const DECORATIONS = '.cm-placeholder, .ace_placeholder, .CodeMirror-widget, [contenteditable=false]';

export interface CodeEditor {
  root: Element;
  /** The selector of its drawn lines. */
  text: string;
  /** The element that takes the keys. */
  input: Element | null;
}

export interface EditorText {
  text: string;
  /** False where only the drawn lines could be read, and there may be more. */
  isWhole: boolean;
}

/** The code editor that an element is, or is a part of. Its panels are made of ordinary controls. */
export function codeEditorOf(element: Element): CodeEditor | undefined {
  const root = element.closest(`${ROOTS}, ${PANELS}`);
  const kind = root && KINDS.find((each) => root.matches(each.root));
  if (!kind || element instanceof HTMLInputElement) return undefined;
  return { root, text: kind.text, input: root.querySelector(kind.input) };
}

/** Quick enough to ask of every element of a page. */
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
  const text = askPage(editor.root);
  if (text !== undefined) return { text, isWhole: true };
  // Only CodeMirror 6 leaves a sign of the text that it does not draw.
  const isWhole = editor.root.matches('.cm-editor') && !editor.root.querySelector('.cm-gap, .cm-foldPlaceholder');
  return { text: drawnLinesOf(editor).join('\n'), isWhole };
}

function askPage(root: Element): string | undefined {
  let text: unknown;
  const note = (event: Event) => {
    text = (event as CustomEvent).detail;
  };
  root.addEventListener(EDITOR_TEXT, note);
  root.dispatchEvent(new Event(EDITOR_TEXT_REQUEST, { composed: true }));
  root.removeEventListener(EDITOR_TEXT, note);
  return typeof text === 'string' ? text : undefined;
}

/** Monaco keeps its lines in any order, and draws spaces as unbreakable ones. */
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
