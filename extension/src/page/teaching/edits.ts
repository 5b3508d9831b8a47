import { matchesSelector } from '../dom';
import { editorTextOf } from '../reading/editors';
import { isVisible } from '../reading/visibility';
import { textIn } from '../secrets/controls';
import { secretKindOf } from '../secrets/fields';
import {
  type ActionSink,
  type DescribedAction,
  describeAction,
  keyTargetOf,
  targetOf,
  textFieldAround,
} from './actions';

/** As in an agent's journal. */
const MAX_VALUE_LENGTH = 2000;
/** Input masks and editors cancel these events and write the text themselves, so that no `input` event follows. */
const MAY_EDIT = ['keydown', 'beforeinput', 'paste', 'cut', 'drop'];

const NOT_TYPED = 'select, input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week])';

/** Records typing and choices. Each change repeats the field's action with its whole value, and the last one counts. */
export class Edits {
  #current: { field: Element; action: DescribedAction; text: string | undefined } | undefined;

  constructor(private readonly sink: ActionSink) {}

  listen(): void {
    for (const type of MAY_EDIT) this.sink.on(type, (event) => this.#onPossibleEdit(event));
    this.sink.on('input', (event) => this.#onInput(event));
    this.sink.on('input', (event) => this.#onScriptedInput(event), { alsoByScript: true });
    for (const type of ['focusout', 'pointerdown']) this.sink.on(type, () => this.#end());
  }

  #end(): void {
    this.#current = undefined;
  }

  #onPossibleEdit(event: Event): void {
    // What the page writes after these keys is no edit: it clears a text that it sent, or shows a suggestion.
    if (event instanceof KeyboardEvent && /^(Enter|Escape|Tab|ArrowUp|ArrowDown)$/.test(event.key)) {
      this.#end();
      return;
    }
    const target = keyTargetOf(event);
    const field = target && textFieldAround(target);
    if (!field) return;
    const edit = this.#editOf(field);
    setTimeout(() => edit === this.#current && readText(field) !== edit.text && this.#record(field));
  }

  #onInput(event: Event): void {
    const target = keyTargetOf(event);
    if (!target) return;
    const isSlider = target instanceof HTMLInputElement && /^(range|color)$/.test(target.type);
    const field = target instanceof HTMLSelectElement || isSlider ? target : textFieldAround(target);
    if (field) this.#record(field);
  }

  /** A form filler can set these only by script. The select behind a widget is hidden, and its clicks are the steps. */
  #onScriptedInput(event: Event): void {
    const target = targetOf(event);
    if (event.isTrusted || !target || !matchesSelector(target, NOT_TYPED)) return;
    if (isVisible(target) && target.getBoundingClientRect().width > 1) this.#record(target);
  }

  #editOf(field: Element) {
    if (this.#current?.field !== field)
      this.#current = { field, action: describeAction(this.sink, 'fill', field), text: readText(field) };
    return this.#current;
  }

  #record(field: Element): void {
    const edit = this.#editOf(field);
    const { action } = edit;
    edit.text = readText(field);
    // A field can become secret after it was first described.
    if (action.note || secretKindOf(field)) this.sink.record({ ...action, note: action.note ?? 'secret' });
    else if (edit.text === undefined) this.sink.record({ ...action, type: 'other' });
    else this.sink.record({ ...action, value: edit.text.slice(0, MAX_VALUE_LENGTH) });
  }
}

/** Undefined for what one fill cannot enter: several choices, or an editor's text of which only a part can be read. */
function readText(field: Element): string | undefined {
  if (field instanceof HTMLSelectElement)
    return field.selectedOptions.length > 1 ? undefined : (field.selectedOptions[0]?.label.trim() ?? '');
  if (field instanceof HTMLInputElement) return field.value;
  const editor = editorTextOf(field);
  if (editor) return editor.isWhole ? editor.text : undefined;
  return textIn(field);
}
