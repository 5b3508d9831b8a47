// Code editors draw only the lines in view. Their whole text is in objects of the page's main world.

/** Offsets in a text whose line breaks count as one character each. */
interface Span {
  start: number;
  end: number;
}

/** A line and a column, both counted from 0. */
type Place = [line: number, column: number];

interface Editor {
  text(): string;
  selection(): [Place, Place];
  select(start: Place, end: Place): void;
}

interface CodeMirror5 {
  getValue(): string;
  getCursor(end: 'from' | 'to'): { line: number; ch: number };
  setSelection(anchor: object, head: object): void;
}

interface CodeMirror6 {
  state: {
    doc: { line(number: number): { from: number }; lineAt(offset: number): { number: number; from: number } };
    selection: { main: { from: number; to: number } };
  };
  dispatch(transaction: object): void;
}

interface Ace {
  getValue(): string;
  getSelectionRange(): Record<'start' | 'end', { row: number; column: number }>;
  selection: { setRange(range: object): void; toSingleRange?(): void };
  renderer: { scrollCursorIntoView(): void };
}

interface Monaco {
  getValue(): string;
  getDomNode?(): Element;
  getSelection(): Record<`${'start' | 'end'}${'LineNumber' | 'Column'}`, number>;
  setSelection(range: object): void;
  revealRange(range: object): void;
}

/** Where each editor keeps its instance. CodeMirror 6 renamed `cmView` to `cmTile`. */
interface EditorElement extends Element {
  CodeMirror?: CodeMirror5;
  env?: { editor?: Ace };
  cmView?: { view?: CodeMirror6 };
  cmTile?: { view?: CodeMirror6 };
}

type EventNames = [request: string, answer: string];

/**
 * Answers the engine's requests for a code editor's full text and its selection, which only the main world can reach.
 * Chrome sends this function to the page as text, so it must be self-contained.
 */
export function answerEditorRequests(textRequest: string, textAnswer: string, selectionEvents?: EventNames): void {
  const fromCodeMirror5 = (editor: CodeMirror5): Editor => {
    const placeOf = (end: 'from' | 'to'): Place => [editor.getCursor(end).line, editor.getCursor(end).ch];
    return {
      text: () => editor.getValue(),
      selection: () => [placeOf('from'), placeOf('to')],
      select: (start, end) => editor.setSelection({ line: start[0], ch: start[1] }, { line: end[0], ch: end[1] }),
    };
  };
  const fromCodeMirror6 = (view: CodeMirror6): Editor => {
    const { doc } = view.state;
    const placeOf = (offset: number): Place => [doc.lineAt(offset).number - 1, offset - doc.lineAt(offset).from];
    const offsetOf = ([line, column]: Place) => doc.line(line + 1).from + column;
    return {
      text: () => doc.toString(),
      selection: () => [placeOf(view.state.selection.main.from), placeOf(view.state.selection.main.to)],
      select: (start, end) =>
        view.dispatch({ selection: { anchor: offsetOf(start), head: offsetOf(end) }, scrollIntoView: true }),
    };
  };
  const fromAce = (editor: Ace): Editor => ({
    text: () => editor.getValue(),
    selection() {
      const { start, end } = editor.getSelectionRange();
      return [
        [start.row, start.column],
        [end.row, end.column],
      ];
    },
    select(start, end) {
      editor.selection.toSingleRange?.();
      editor.selection.setRange({ start: { row: start[0], column: start[1] }, end: { row: end[0], column: end[1] } });
      editor.renderer.scrollCursorIntoView();
    },
  });
  const fromMonaco = (editor: Monaco): Editor => ({
    text: () => editor.getValue(),
    selection() {
      const { startLineNumber, startColumn, endLineNumber, endColumn } = editor.getSelection();
      return [
        [startLineNumber - 1, startColumn - 1],
        [endLineNumber - 1, endColumn - 1],
      ];
    },
    select(start, end) {
      const [startLineNumber, startColumn, endLineNumber, endColumn] = [...start, ...end].map((each) => each + 1);
      const range = { startLineNumber, startColumn, endLineNumber, endColumn };
      editor.setSelection(range);
      editor.revealRange(range);
    },
  });

  const editorAt = (root: EditorElement): Editor | undefined => {
    if (root.matches('.cm-editor')) {
      const content = root.querySelector<EditorElement>('.cm-content');
      const view = (content?.cmTile ?? content?.cmView)?.view;
      return view && fromCodeMirror6(view);
    }
    if (root.CodeMirror) return fromCodeMirror5(root.CodeMirror);
    if (root.env?.editor) return fromAce(root.env.editor);
    const { monaco } = window as { monaco?: { editor?: { getEditors?(): Monaco[] } } };
    const editor = monaco?.editor?.getEditors?.().find((each) => each.getDomNode?.() === root);
    return editor && fromMonaco(editor);
  };

  const selectionIn = (editor: Editor, wanted: Span | null): string => {
    const lines = editor.text().split(/\r\n?|\n/);
    const offsetOf = ([line, column]: Place) =>
      lines.slice(0, line).reduce((sum, each) => sum + each.length + 1, column);
    const placeOf = (offset: number): Place => {
      const before = lines.join('\n').slice(0, offset).split('\n');
      return [before.length - 1, before.at(-1)?.length ?? 0];
    };
    if (wanted) editor.select(placeOf(wanted.start), placeOf(wanted.end));
    const [start, end] = editor.selection().map(offsetOf);
    return JSON.stringify({ start, end });
  };

  const serve = ([request, answer]: EventNames, reply: (editor: Editor, detail: string) => string) => {
    const onRequest = (event: Event) => {
      event.stopImmediatePropagation();
      const [root] = event.composedPath();
      const editor = root instanceof Element && editorAt(root);
      if (editor) root.dispatchEvent(new CustomEvent(answer, { detail: reply(editor, (event as CustomEvent).detail) }));
    };
    addEventListener(request, onRequest, { capture: true });
  };
  serve([textRequest, textAnswer], (editor) => editor.text());
  if (selectionEvents) serve(selectionEvents, (editor, wanted) => selectionIn(editor, JSON.parse(wanted)));
}
