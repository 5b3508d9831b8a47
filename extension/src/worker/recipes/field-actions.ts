import { MASK } from '../../common/secrets/mask';
import type { Control, Entry, Failure, Fill, Gesture, PageCommand } from '../../protocol/wire';
import { SUBMIT } from '../actions/action';

/** Enough to recognise a value by. A recipe keeps none of it. */
const MAX_VALUE_LENGTH = 2000;

/** What a drag reports its end as, if it ends at a point. */
export const DRAG_END = 'to';

const CLICK_GESTURES: Record<string, Gesture> = { 'left 2': 'double_click', 'right 1': 'right_click' };

/** The fields of a journal entry that follow from the command. */
export type RecordedAction = Pick<
  Entry,
  'type' | 'asked' | 'control' | 'value' | 'url' | 'code' | 'gesture' | 'second' | 'details'
>;

/** The elements that a command targeted, by ref. The value is `undefined` if the element could not be described. */
export type Controls = ReadonlyMap<string, Control | undefined>;

/** The journal actions for what a command did or tried. Snapshots, screenshots and scrolling have none. */
export function recordedActionsOf(command: PageCommand, controls: Controls, failure?: Failure): RecordedAction[] {
  const single = (type: RecordedAction['type'], more: Partial<RecordedAction> = {}): RecordedAction[] => {
    const asked = ('ref' in command && command.ref) || '';
    return [{ type, asked, control: controls.get(asked), value: '', url: '', code: failure?.code, ...more }];
  };
  switch (command.type) {
    case 'navigate':
      return command.url === undefined ? single('return') : single('navigate', { url: command.url });
    case 'click': {
      const how = `${command.modifiers.join()}${command.button} ${command.count}`;
      return how === 'left 1' ? single('click') : single('other', { gesture: CLICK_GESTURES[how] });
    }
    case 'fill':
      return recordedActionsOfFill(command, controls, failure);
    case 'type_text': {
      const control = controls.get(command.ref ?? '');
      const replace = command.replace && recordedText(command.replace, control);
      const details = { at: command.at, replace };
      return single('other', { gesture: 'type', value: recordedText(command.text, control), details });
    }
    case 'press_key':
    case 'repeat_key': {
      const control = controls.get(command.ref ?? '');
      const count = command.type === 'repeat_key' ? command.count : undefined;
      // A text typed key by key is a typed value, and may be a secret one.
      const [, shift, character] = (isField(control) && /^(shift\+)?(.)$/iu.exec(command.key)) || [];
      if (!character) return single('press_key', { value: command.key, details: count ? { count } : undefined });
      if (!count) return single('other');
      const text = (shift ? character.toUpperCase() : character).repeat(count);
      return single('other', { gesture: 'type', value: recordedText(text, control) });
    }
    case 'hover':
      return single('hover');
    case 'wait_for':
    case 'wait_for_element':
      return [
        ...(command.text || command.url
          ? single('wait_for', { value: command.text ?? '', url: command.url ?? '' })
          : []),
        ...(command.textGone ? single('other', { gesture: 'wait_gone', value: command.textGone }) : []),
      ];
    case 'read':
      return command.cursor ? [] : single('read', { details: command.links === false ? { links: false } : undefined });
    case 'extract': {
      const second = command.next === undefined ? undefined : controls.get(command.next);
      // Without its control for the next page, a run would take one page for all.
      const gesture = command.next === undefined || second ? 'extract' : undefined;
      return command.cursor ? [] : single('other', { gesture, second, details: { maxRows: command.maxRows } });
    }
    case 'save':
      return single('other', { gesture: 'save', details: { format: command.format } });
    case 'handle_dialog':
      return single(command.accept ? 'accept' : 'dismiss');
    case 'upload':
      return single('other', { gesture: 'upload', value: command.name });
    case 'drag':
    case 'drag_pointer': {
      const second = 'by' in command && command.by ? undefined : controls.get(command.to ?? DRAG_END);
      return single('other', { gesture: 'drag', second });
    }
    case 'upload_files':
      return single('other');
    default:
      return [];
  }
}

/** Keeps the line breaks of a secret text, and the end of a long one, since a line break can submit. */
function recordedText(text: string, control: Control | undefined): string {
  const lines = text.replace(/\r\n?/g, '\n');
  if (!control || control.secret) return lines.replace(/^(\n*)[^\n](?:.*[^\n])?/s, `$1${MASK}`);
  const end = lines.trimEnd().length;
  return lines.slice(0, Math.min(end, MAX_VALUE_LENGTH)) + lines.slice(end, end + MAX_VALUE_LENGTH);
}

/** Whether an entry's value is a text that the agent entered. */
export function entersText({ type, gesture }: Entry): boolean {
  return type === 'fill' || gesture === 'type';
}

/** Whether an entry only took the page's content, as text or as a file. */
export function onlyReads({ type, gesture }: Entry): boolean {
  return type === 'read' || gesture === 'extract' || gesture === 'save';
}

function recordedActionsOfFill({ fields, submit }: Fill, controls: Controls, failure?: Failure): RecordedAction[] {
  const unset = failure ? fields.findIndex(({ ref }) => !failure.fieldsSet?.includes(ref)) : -1;
  const actions = fields.slice(0, unset < 0 ? undefined : unset + 1).map(({ ref, values }, index): RecordedAction => {
    const control = controls.get(ref);
    // A field that was not described may be a secret one.
    const value = control && !control.secret ? values.join('\n').slice(0, MAX_VALUE_LENGTH) : '';
    const code = index === unset ? failure?.code : undefined;
    return { type: values.length === 1 ? 'fill' : 'other', asked: ref, control, value, url: '', code };
  });
  if (!submit || unset >= 0 || !controls.has(SUBMIT)) return actions;
  const control = controls.get(SUBMIT);
  const how = isField(control)
    ? ({ type: 'press_key', value: 'Enter' } as const)
    : ({ type: 'click', value: '' } as const);
  return [...actions, { ...how, asked: '', control, url: '', code: failure?.code }];
}

function isField(control: Control | undefined): boolean {
  return /^(textbox|searchbox|combobox|spinbutton)$/.test(control?.traits.role ?? '') || control?.secret === true;
}
