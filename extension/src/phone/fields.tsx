import type { TargetedInputEvent } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Field } from '../protocol/device-messages';
import type { Box } from '../protocol/page-calls/reading';
import type { RemotePage } from './remote-page';
import { TextArea } from './text-area';
import { editAtEnd, editOfField } from './text-edits';
import { rectangleOf } from './zoom';

// The native inputs that lie over the page's fields. Each is transparent until it has the focus. An editor's stays so,
// since it holds only what was typed since the last tap, and the page draws the text and the caret.

const PICKED_TYPES = /^(select|file|color|date|datetime-local|month|week|time)$/;
const FULL_SIZE_HEIGHT_PX = 26;
const MIN_SCALE = 0.5;
const COMPOSING_KEY_CODE = 229;
const PASSED_KEYS = ['Enter', 'Escape', 'ArrowUp', 'ArrowDown'] as const;

/** For a one-line input. The phone's own corrections would change a code or a user name. */
export const VERBATIM: object = { enterkeyhint: 'go', autocapitalize: 'none', autocorrect: false, spellcheck: false };

/** Whether a field is filled by a picker of the phone's, and not by typing. */
export const isPicked = ({ type }: Field) => PICKED_TYPES.test(type);

interface Props {
  field: Field;
  picture: Box;
  page: RemotePage;
  /** Whether `field` shows the effect of every input so far. Until then, the native input is ahead of the page. */
  isSettled: boolean;
}

export function NativeField(props: Props) {
  const { field, picture, page } = props;
  const { x, y, width, height } = rectangleOf(field.box, picture);
  // A small field gets small text by scaling, since Safari zooms in on an input with a small font.
  const scale = Math.min(Math.max(height / FULL_SIZE_HEIGHT_PX, MIN_SCALE), 1);
  const shared = {
    ...field.attributes,
    class: field.type === 'editor' ? 'field editor' : 'field',
    style: {
      left: `${x}px`,
      top: `${y}px`,
      width: `${width / scale}px`,
      height: `${height / scale}px`,
      scale: String(scale),
    },
    'aria-label': field.label || (field.type === 'editor' ? 'Text editor' : 'Field'),
    'data-field': field.id,
    multiple: 'multiple' in field.attributes,
  };
  if (field.type === 'select') return <Select {...props} shared={shared} />;
  if (field.type === 'textarea') return <TextArea {...props} shared={shared} />;
  if (field.type !== 'file') return <TextField {...props} shared={shared} />;
  return <input {...shared} type="file" onChange={(event) => page.upload(field.id, takeFiles(event.currentTarget))} />;
}

/** Empties a file input, so that choosing the same file again counts as a change. */
export function takeFiles(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  input.value = '';
  return files;
}

function Select({ field, page, isSettled, shared }: Props & { shared: object }) {
  const select = useRef<HTMLSelectElement>(null);
  const options = field.options ?? [];
  const selection = options.flatMap(({ index, selected }) => (selected ? [String(index)] : [])).join();
  useLayoutEffect(() => {
    if (!isSettled) return;
    for (const option of select.current?.options ?? []) option.selected = selection.split(',').includes(option.value);
  }, [selection, isSettled]);

  const choose = () => {
    const values = [...(select.current?.selectedOptions ?? [])].map(({ value }) => value);
    page.input({ type: 'choose', fieldId: field.id, values });
  };
  const optionsIn = (wanted: string | undefined) =>
    options
      .filter(({ group }) => group === wanted)
      .map(({ index, label, disabled }) => (
        <option key={index} value={index} disabled={disabled}>
          {label}
        </option>
      ));
  return (
    <select {...shared} ref={select} onChange={choose}>
      {[...new Set(options.map(({ group }) => group))].map((group) =>
        group === undefined ? (
          optionsIn(group)
        ) : (
          <optgroup key={group} label={group}>
            {optionsIn(group)}
          </optgroup>
        ),
      )}
    </select>
  );
}

function TextField({ field, page, isSettled, shared }: Props & { shared: object }) {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  /** The text that the page has, or will have once the inputs so far are applied. */
  const known = useRef('');
  const isComposing = useRef(false);
  const { id: fieldId, type, value } = field;
  const isEditor = type === 'editor';

  // The page may have reformatted or cleared the text.
  useLayoutEffect(() => {
    const isStale = value !== undefined && value !== element.current?.value;
    if (!element.current || !isStale || !isSettled || isComposing.current) return;
    element.current.value = value;
    known.current = value;
  });

  const onInput = ({
    currentTarget: { value: text },
    isComposing: composing,
  }: TargetedInputEvent<HTMLInputElement>) => {
    const before = known.current;
    known.current = text;
    isComposing.current = composing;
    if (text === before) return;
    if (isPicked(field)) page.input({ type: 'choose', fieldId, values: [text] });
    else if (isEditor) page.input({ type: 'type', fieldId, ...editAtEnd(before, text) });
    else page.input(editOfField(fieldId, before, text));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const key = PASSED_KEYS.find((each) => each === event.key);
    // Safari reports the Enter that confirms a composition after its end, with this key code.
    if (event.isComposing || event.keyCode === COMPOSING_KEY_CODE || (isPicked(field) && key !== 'Enter')) return;
    if (event.key === 'Backspace' && known.current === '') page.input({ type: 'key', key: 'Backspace', fieldId });
    if (!key || (isEditor && key !== 'Escape')) return;
    event.preventDefault();
    page.input({ type: 'key', key, fieldId });
  };
  const all = {
    ...(!isEditor && VERBATIM),
    ...shared,
    ref: element,
    onInput,
    onKeyDown,
    onFocus: () => isPicked(field) || page.input({ type: 'focus', fieldId }),
    onPointerDown: () => {
      if (!isEditor || !element.current) return;
      element.current.value = '';
      known.current = '';
    },
    onCompositionEnd: () => {
      isComposing.current = false;
    },
  } as object;
  return isEditor ? <textarea {...all} /> : <input {...all} type={type as 'text'} />;
}
