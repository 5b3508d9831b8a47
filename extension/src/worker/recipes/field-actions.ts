import type { Control, Entry, Failure, Fill, PageCommand } from '../../protocol/wire';
import { SUBMIT } from '../actions/action';

/** Enough to recognise a value by. A recipe keeps none of it. */
const LONGEST_VALUE = 2000;

/** The part of an entry that the command itself settles. */
export type RecordedAction = Pick<Entry, 'type' | 'asked' | 'control' | 'value' | 'url' | 'code'>;

/** The elements that a command came to, by the ref that named them. One that could not be described is `undefined`. */
export type Controls = ReadonlyMap<string, Control | undefined>;

/** What a command did or tried, in the terms of the journal. Looking around is not in it. */
export function recordedActionsOf(command: PageCommand, controls: Controls, failure?: Failure): RecordedAction[] {
  const deed = (type: RecordedAction['type'], more: Partial<RecordedAction> = {}): RecordedAction[] => {
    const asked = ('ref' in command && command.ref) || '';
    return [{ type, asked, control: controls.get(asked), value: '', url: '', code: failure?.code, ...more }];
  };
  switch (command.type) {
    case 'navigate':
      return command.url === undefined ? deed('return') : deed('navigate', { url: command.url });
    case 'click':
      return deed(command.button === 'left' && command.count === 1 && !command.modifiers.length ? 'click' : 'other');
    case 'fill':
      return recordedActionsOfFill(command, controls, failure);
    case 'press_key':
      // A text typed key by key is a typed value, and may be a secret one.
      return /^(shift\+)?.$/iu.test(command.key) && isField(controls.get(command.ref ?? ''))
        ? deed('other')
        : deed('press_key', { value: command.key });
    case 'hover':
      return deed('hover');
    case 'wait_for':
    case 'wait_for_element':
      return command.text || command.url ? deed('wait_for', { value: command.text ?? '', url: command.url ?? '' }) : [];
    case 'read':
      return command.cursor ? [] : deed('read');
    case 'handle_dialog':
      return deed(command.accept ? 'accept' : 'dismiss');
    case 'drag':
    case 'upload':
    case 'upload_files':
      return deed('other');
    default:
      return [];
  }
}

function recordedActionsOfFill({ fields, submit }: Fill, controls: Controls, failure?: Failure): RecordedAction[] {
  const unset = failure ? fields.findIndex(({ ref }) => !failure.fieldsSet?.includes(ref)) : -1;
  const deeds = fields.slice(0, unset < 0 ? undefined : unset + 1).map(({ ref, values }, index): RecordedAction => {
    const control = controls.get(ref);
    // A field that was not described may be a secret one.
    const value = control && !control.secret ? values.join('\n').slice(0, LONGEST_VALUE) : '';
    const code = index === unset ? failure?.code : undefined;
    return { type: values.length === 1 ? 'fill' : 'other', asked: ref, control, value, url: '', code };
  });
  if (!submit || unset >= 0 || !controls.has(SUBMIT)) return deeds;
  const control = controls.get(SUBMIT);
  const how = isField(control)
    ? ({ type: 'press_key', value: 'Enter' } as const)
    : ({ type: 'click', value: '' } as const);
  return [...deeds, { ...how, asked: '', control, url: '', code: failure?.code }];
}

function isField(control: Control | undefined): boolean {
  return /^(textbox|searchbox|combobox|spinbutton)$/.test(control?.traits.role ?? '') || control?.secret === true;
}
