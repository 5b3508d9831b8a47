import { matchesSelector } from '../dom';
import { roleOf } from '../reading/roles';
import { textIn } from '../secrets/controls';
import { type ActionSink, describeAction, keyTargetOf, textFieldAround } from './actions';

/** The browser turns Enter or Space on these into a click, or into a choice. */
const NATIVE_CONTROLS =
  'a[href], button, summary, select, input:is([type=submit], [type=button], [type=reset], [type=image], [type=file])';
const PRESSED_ROLES = /^(button|link|checkbox|switch|radio|tab|menuitem\w*)$/;
const LIST_ROLES = /^(combobox|listbox|option|menu|menuitem\w*)$/;

/** Records the keys that act, as opposed to those that type. No letter is recorded: it could be part of a password. */
export class Keys {
  constructor(private readonly sink: ActionSink) {}

  listen(): void {
    this.sink.on<KeyboardEvent>('keydown', (event) => {
      const target = keyTargetOf(event);
      if (target && !event.isComposing && !matchesSelector(target, 'select')) this.#onKey(event, target);
    });
  }

  #onKey(event: KeyboardEvent, target: Element): void {
    const { key } = event;
    const field = textFieldAround(target);
    const describe = () => describeAction(this.sink, 'press_key', field ?? target, chordOf(event));
    if (key === 'Escape' || (/^Arrow(Up|Down)$/.test(key) && LIST_ROLES.test(roleOf(target)))) {
      this.sink.record(describe());
    } else if (event.repeat || matchesSelector(target, NATIVE_CONTROLS) || target === document.body) {
      return;
    } else if (!field && !(target instanceof HTMLInputElement) && PRESSED_ROLES.test(roleOf(target))) {
      if (key === 'Enter' || key === ' ') this.sink.record(describeAction(this.sink, 'click', target));
    } else if (key === 'Enter' && (!field || field instanceof HTMLInputElement || event.ctrlKey || event.metaKey)) {
      this.sink.record(describe());
    } else if (key === 'Enter' && field && textIn(field) !== '') {
      // In a text of several lines, Enter is a step only if the page sends the text, which empties the field.
      const action = describe();
      setTimeout(() => event.defaultPrevented && textIn(field) === '' && this.sink.record(action));
    }
  }
}

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  return [ctrlKey && 'Control', metaKey && 'Meta', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+');
}
