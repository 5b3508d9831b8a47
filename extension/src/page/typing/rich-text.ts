// Reads an editable element as plain text, with a line for each block, and maps offsets in it to the DOM and back.

import { shadowRootOf } from '../reading/flat-tree';
import { isInline } from '../reading/visibility';
import type { TextModel } from './types';

/** Stands for an image or another part that cannot be edited, so that no search matches across one. */
export const OBJECT = '\ufffc';

const OBJECTS = 'img, video, iframe, svg, hr, input, [contenteditable=false]';
/** What editors draw that is not content: placeholders, other people's carets, list markers and caret supports. */
const DECORATIONS = `[contenteditable=false]:is([class*=placeholder], [class*=cursor], [class*=caret], :empty:not(img, hr)),
  [data-slate-placeholder], img:not([src])`;
const PIECES = /[\u200b\ufeff]+|\n|[ \t]+|[^ \t\n\u200b\ufeff]+/g;
const COLLAPSING_PIECES = /[\u200b\ufeff]+|[ \t\r\n]+|[^ \t\r\n\u200b\ufeff]+/g;

type Boundary = [node: Node, offset: number];

/** A part of the text, from `start`, whose characters lie one after another in `node` from `offset`. */
interface Run {
  start: number;
  length: number;
  node: Node;
  offset: number;
}

export function richTextModel(editor: Element): TextModel {
  return {
    read() {
      const { text, offsets } = flatten(editor, selectionIn(editor));
      const [start, end] = offsets;
      return { text, selection: start === undefined || end === undefined ? undefined : { start, end } };
    },
    select({ start, end }) {
      const { runs } = flatten(editor, []);
      const boundaryAt = (at: number, run: Run | undefined): Boundary =>
        run ? [run.node, run.offset + at - run.start] : [editor, 0];
      const around = (at: number) => runs.filter((run) => run.start <= at && at <= run.start + run.length);
      const to = boundaryAt(end, around(end)[0]);
      getSelection()?.setBaseAndExtent(...(start === end ? to : boundaryAt(start, around(start).at(-1))), ...to);
    },
  };
}

function selectionIn(editor: Element): Boundary[] {
  const root = editor.getRootNode();
  const shadow = root instanceof ShadowRoot ? shadowRootOf(root.host) : null;
  const [range] = getSelection()?.getComposedRanges({ shadowRoots: shadow ? [shadow] : [] }) ?? [];
  if (!range) return [];
  return [
    [range.startContainer, range.startOffset],
    [range.endContainer, range.endOffset],
  ];
}

/** The text, its runs, and the offsets of those `boundaries` that lie in the editor. */
function flatten(editor: Element, boundaries: Boundary[]) {
  const runs: Run[] = [];
  const offsets: (number | undefined)[] = boundaries.map(() => undefined);
  let text = '';
  let isLineEmpty = true;
  let endsInCollapsingSpace = false;

  const mark = (node: Node, from: number, to = from, maxAdvance = 0) => {
    for (const [i, [container, offset]] of boundaries.entries()) {
      if (container === node && from <= offset && offset <= to)
        offsets[i] = text.length + Math.min(offset - from, maxAdvance);
    }
  };
  const add = (piece: string, node: Node, offset: number) => {
    runs.push({ start: text.length, length: piece.length, node, offset });
    text += piece;
    if (piece !== '') [isLineEmpty, endsInCollapsingSpace] = [false, false];
  };
  const endLine = () => {
    if (endsInCollapsingSpace) {
      runs.splice(runs.findLastIndex((run) => run.length > 0));
      text = text.slice(0, -1);
      for (const [i, offset] of offsets.entries()) offsets[i] = offset && Math.min(offset, text.length);
    }
    text += '\n';
    [isLineEmpty, endsInCollapsingSpace] = [true, false];
  };
  const breakLine = (node: Node, offset: number) => {
    if (isLineEmpty) add('', node, offset);
    endLine();
  };

  const visitText = (node: Text, keepsSpace: boolean) => {
    mark(node, 0);
    for (const { 0: piece, index } of node.data.matchAll(keepsSpace ? PIECES : COLLAPSING_PIECES)) {
      const collapses = !keepsSpace && /^[ \t\r\n]/.test(piece);
      const isDropped = /^[\u200b\ufeff]/.test(piece) || (collapses && (isLineEmpty || endsInCollapsingSpace));
      const shown = isDropped ? '' : collapses ? ' ' : piece.replaceAll('\u00a0', ' ');
      mark(node, index, index + piece.length, shown.length);
      if (shown === '\n') breakLine(node, index);
      else if (shown !== '' || !collapses) add(shown, node, index);
      if (collapses && shown !== '') endsInCollapsingSpace = true;
    }
  };
  const visitChildren = (parent: Element, style: CSSStyleDeclaration) => {
    const keepsSpace = style.getPropertyValue('white-space-collapse') !== 'collapse';
    for (const [index, child] of [...parent.childNodes].entries()) {
      mark(parent, index);
      if (child instanceof Text) visitText(child, keepsSpace);
      else if (child instanceof Element && !child.matches(DECORATIONS)) visitElement(child, parent, index);
    }
    mark(parent, parent.childNodes.length);
  };
  const visitElement = (element: Element, parent: Element, index: number) => {
    const style = getComputedStyle(element);
    if (style.display === 'none') return;
    if (element.localName === 'br') return breakLine(parent, index);
    const isBlock = !isInline(element, style.display);
    if (isBlock && !isLineEmpty) endLine();
    if (element.matches(OBJECTS)) add(OBJECT, parent, index);
    else visitChildren(element, style);
    if (isBlock && !isLineEmpty) endLine();
  };

  visitChildren(editor, getComputedStyle(editor));
  if (!isLineEmpty) endLine();
  text = text.slice(0, -1);
  return { text, runs, offsets: offsets.map((offset) => offset && Math.min(offset, text.length)) };
}
