// Code editors draw only the lines in view. Their whole text is in objects of the page's main world.

interface Editor {
  getValue(): string;
  getDomNode?(): Element;
}

interface CodeMirrorNode {
  view?: { state: { doc: object } };
}

/** Where each editor keeps its instance. CodeMirror 6 renamed `cmView` to `cmTile`. */
interface EditorElement extends Element {
  CodeMirror?: Editor;
  env?: { editor?: Editor };
  cmView?: CodeMirrorNode;
  cmTile?: CodeMirrorNode;
}

/**
 * Answers the engine's requests for a code editor's full text, which only the main world can read. Chrome sends this
 * function to the page as text, so it must be self-contained.
 */
export function answerEditorRequests(request: string, answer: string): void {
  const textOf = (root: EditorElement): string | undefined => {
    const { monaco } = window as { monaco?: { editor?: { getEditors?(): Editor[] } } };
    const content = root.querySelector<EditorElement>('.cm-content');
    if (root.matches('.cm-editor')) return (content?.cmTile ?? content?.cmView)?.view?.state.doc.toString();
    const editor =
      root.CodeMirror ??
      root.env?.editor ??
      monaco?.editor?.getEditors?.().find((each) => each.getDomNode?.() === root);
    return editor?.getValue();
  };
  const onRequest = (event: Event) => {
    event.stopImmediatePropagation();
    const [root] = event.composedPath();
    if (root instanceof Element) root.dispatchEvent(new CustomEvent(answer, { detail: textOf(root) }));
  };
  addEventListener(request, onRequest, { capture: true });
}
