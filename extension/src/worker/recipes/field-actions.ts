import type { Control, Entry, Failure, Fill, Gesture, PageCommand } from '../../protocol/wire';
import { SUBMIT } from '../actions/action';

/** Enough to recognise a value by. A recipe keeps none of it. */
const MAX_VALUE_LENGTH = 2000;

const CLICK_GESTURES: Record<string, Gesture> = { 'left 2': 'double_click', 'right 1': 'right_click' };

/** The fields of a journal entry that follow from the command. */
export type RecordedAction = Pick<Entry, 'type' | 'asked' | 'control' | 'value' | 'url' | 'code' | 'gesture'>;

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
    case 'press_key':
      // A text typed key by key is a typed value, and may be a secret one.
      return /^(shift\+)?.$/iu.test(command.key) && isField(controls.get(command.ref ?? ''))
        ? single('other')
        : single('press_key', { value: command.key });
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
      return command.cursor ? [] : single('read');
    case 'handle_dialog':
      return single(command.accept ? 'accept' : 'dismiss');
    case 'upload':
      return single('other', { gesture: 'upload', value: command.name });
    case 'drag':
    case 'upload_files':
      return single('other');
    default:
      return [];
  }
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
