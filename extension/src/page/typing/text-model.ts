import { withLineFeeds } from '../../common/fill/compare';
import type { Span } from '../../common/secrets/spans';
import { EDITOR_SELECTION, EDITOR_SELECTION_REQUEST } from '../../protocol/page-events';
import { codeEditorOf, editorTextOf } from '../reading/editors';
import { inputCursor, monacoCursor } from './cursors';
import { hasFocus } from './receiver';
import { richTextModel } from './rich-text';
import { steppedModel } from './stepped-model';
import type { TextModel } from './types';

/** Undefined for a code editor that offers no way to its whole text. */
export function modelOf(field: Element): TextModel | undefined {
  const root = codeEditorOf(field)?.root;
  if (root) return editorModel(root) ?? (root.matches('.monaco-editor') ? monacoModel(field) : undefined);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return richTextModel(field);
  // Inputs for e-mail addresses and numbers have no selection API.
  if (field.selectionStart === null && hasFocus(field)) return steppedModel(inputCursor);
  return {
    read: () => ({ text: field.value, selection: { start: field.selectionStart ?? 0, end: field.selectionEnd ?? 0 } }),
    select: ({ start, end }) => field.setSelectionRange(start, end),
  };
}

/** Monaco ignores keys without the focus, and a page may keep the copy event from it. */
function monacoModel(input: Element): TextModel | undefined {
  if (!hasFocus(input)) return undefined;
  const model = steppedModel(monacoCursor(input));
  return model.read().text === '' && editorTextOf(input)?.text.trim() ? undefined : model;
}

/** Uses the editor's own API, through the main world. */
function editorModel(root: Element): TextModel | undefined {
  if (!exchangeSelection(root, null)) return undefined;
  return {
    read: () => ({ text: withLineFeeds(editorTextOf(root)?.text ?? ''), selection: exchangeSelection(root, null) }),
    select: (span) => void exchangeSelection(root, span),
  };
}

function exchangeSelection(root: Element, wanted: Span | null): Span | undefined {
  let selection: Span | undefined;
  const store = (event: Event) => {
    const { start, end } = JSON.parse((event as CustomEvent).detail);
    if (Number.isInteger(start) && Number.isInteger(end)) selection = { start, end };
  };
  root.addEventListener(EDITOR_SELECTION, store);
  root.dispatchEvent(new CustomEvent(EDITOR_SELECTION_REQUEST, { detail: JSON.stringify(wanted), composed: true }));
  root.removeEventListener(EDITOR_SELECTION, store);
  return selection;
}
