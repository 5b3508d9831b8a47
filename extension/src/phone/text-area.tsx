import type { TargetedInputEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { selectionOf, setSelection } from '../common/devices/text-range';
import type { Field, TextRange } from '../protocol/device-messages';
import type { RemotePage } from './remote-page';
import { editOfTextarea } from './text-edits';

interface Props {
  field: Field;
  page: RemotePage;
  isSettled: boolean;
  shared: object;
}

/** The native input over a textarea. It keeps the same text and selection as the page, whose toolbar may use them. */
export function TextArea({ field: { id: fieldId, value = '', selection }, page, isSettled, shared }: Props) {
  const element = useRef<HTMLTextAreaElement>(null);
  /** The text and selection that the page has, or will have once the inputs so far are applied. */
  const known = useRef<{ text: string; selection?: TextRange }>({ text: '' });
  const isComposing = useRef(false);
  /** The tap that gives the focus is aimed at the picture, whose lines break elsewhere, so the page places the caret. */
  const awaitsCaret = useRef(false);

  useLayoutEffect(() => {
    const area = element.current;
    if (!area || !isSettled || isComposing.current) return;
    if (area.value !== value) setText(area, value);
    known.current.text = value;
    if (!awaitsCaret.current) return;
    awaitsCaret.current = false;
    known.current.selection = selection;
    if (selection && setSelection(area, selection)) scrollToCaret(area);
  });

  useLayoutEffect(() => {
    const sendSelection = () => {
      const area = element.current;
      if (!area || area !== document.activeElement || awaitsCaret.current || area.value !== known.current.text) return;
      const range = selectionOf(area);
      if (range.tail === known.current.selection?.tail && range.length === known.current.selection.length) return;
      known.current.selection = range;
      page.input({ type: 'select', fieldId, range });
    };
    document.addEventListener('selectionchange', sendSelection);
    return () => document.removeEventListener('selectionchange', sendSelection);
  }, [page, fieldId]);

  const keepOwnCaret = () => {
    awaitsCaret.current = false;
  };
  const onInput = ({ currentTarget: area, isComposing: composing }: TargetedInputEvent<HTMLTextAreaElement>) => {
    const before = known.current.text;
    known.current = { text: area.value, selection: selectionOf(area) };
    isComposing.current = composing;
    keepOwnCaret();
    if (area.value !== before) page.input(editOfTextarea(fieldId, before, area.value, area.selectionEnd));
  };
  return (
    <textarea
      {...shared}
      ref={element}
      onInput={onInput}
      onPointerDown={keepOwnCaret}
      onKeyDown={({ key, isComposing: composing }) => {
        keepOwnCaret();
        if (key === 'Escape' && !composing) page.input({ type: 'key', key });
      }}
      onFocus={() => {
        awaitsCaret.current = true;
        page.input({ type: 'focus', fieldId });
      }}
      onCompositionEnd={() => {
        isComposing.current = false;
      }}
    />
  );
}

/** Assigning a value alone would move the caret to the end. */
function setText(area: HTMLTextAreaElement, text: string): void {
  const [selection, { scrollTop }] = [selectionOf(area), area];
  area.value = text;
  // Safari gives the focus to a field whose selection is set.
  if (area === document.activeElement) setSelection(area, selection);
  area.scrollTop = scrollTop;
}

/** A textarea has no call for this. The height of the text before the caret tells where its line is. */
function scrollToCaret(area: HTMLTextAreaElement): void {
  const [selection, text] = [selectionOf(area), area.value];
  area.value = text.slice(0, area.selectionStart);
  const { scrollHeight, clientHeight } = area;
  area.value = text;
  setSelection(area, selection);
  area.scrollTop = scrollHeight > clientHeight ? scrollHeight - clientHeight / 2 : 0;
}
