import { fromBase64 } from '../../common/base64';
import { setSelection } from '../../common/devices/text-range';
import type { TextRange } from '../../protocol/device-messages';
import type { DeviceApi, FileContent } from '../../protocol/page-calls/device';
import { listenForChooserInput, setFiles } from '../actions/file-input';
import { isNativePicker } from '../actions/fill/native-inputs';
import { matchesSelector } from '../dom';
import { codeEditorOf } from '../reading/editors';
import { focusedElement } from '../reading/flat-tree';
import { isTextField } from '../secrets/controls';
import { fieldById, hasFocus } from './field-ids';

// The parts of a device's inputs that need a script. Keys and pointer events come from the debugger.

/** The field in which the device began to type. */
let typedInto: HTMLElement | undefined;
let chooserInput: HTMLInputElement | undefined;

export function focus(fieldId: string): boolean {
  const field = fieldById(fieldId);
  return field !== undefined && takeFocus(field);
}

export function moveCaretToEnd(fieldId: string): boolean {
  const field = fieldById(fieldId);
  const focused = focusedElement();
  // A page with one box for each digit moves the focus on, and further digits belong there.
  if (field && field === typedInto && focused !== field && focused && isTextField(focused)) return true;
  if (!field || !takeFocus(field)) return false;
  // An editor keeps the caret where the person tapped. Some input types have no `setSelectionRange`.
  if (matchesSelector(field, 'input, textarea')) getSelection()?.modify('move', 'forward', 'documentboundary');
  return true;
}

export function selectAll(fieldId: string): boolean {
  const field = fieldById(fieldId);
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) || !takeFocus(field)) return false;
  field.select();
  return true;
}

export function selectRange(fieldId: string, range: TextRange): boolean {
  const field = fieldById(fieldId);
  return field instanceof HTMLTextAreaElement && takeFocus(field) && setSelection(field, range);
}

/** False if the page keeps the focus elsewhere, where the keys would then go. */
function takeFocus(field: HTMLElement): boolean {
  typedInto = field;
  if (!hasFocus(field)) ((codeEditorOf(field)?.input as HTMLElement | null) ?? field).focus({ preventScroll: true });
  return hasFocus(field);
}

/** Pressing Done on the computer takes the focus from the field too, which makes the page hear of the change. */
export function leaveField(): boolean {
  typedInto?.blur();
  return true;
}

export function choose(fieldId: string, values: string[]): boolean {
  const field = fieldById(fieldId);
  if (field instanceof HTMLSelectElement) {
    for (const option of field.options) option.selected = values.includes(String(option.index));
  } else if (field && isNativePicker(field)) {
    field.value = values[0] ?? '';
  } else {
    return false;
  }
  globalThis.batonWatcher?.recordEdit(field);
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

export function giveFiles(fieldId: string | null, files: FileContent[]): boolean {
  const input = fieldId === null ? chooserInput : fieldById(fieldId);
  if (!(input instanceof HTMLInputElement)) return false;
  globalThis.batonWatcher?.recordEdit(input);
  setFiles(
    input,
    files.map(({ name, mediaType, base64 }) => new File([fromBase64(base64)], name, { type: mediaType })),
  );
  return true;
}

export function expectChooser(channel: string): boolean {
  chooserInput = undefined;
  listenForChooserInput(channel, AbortSignal.timeout(5000), (input) => {
    chooserInput = input;
  });
  return true;
}

export function describeChooser(): ReturnType<DeviceApi['describeChooser']> {
  if (!chooserInput) return undefined;
  const { accept, multiple } = chooserInput;
  return { accept, multiple, capture: chooserInput.getAttribute('capture') ?? undefined, origin };
}

/** The page has just got another size, which may have moved a recipe's outlined element or the focus out of view. */
export function reveal(): boolean {
  const outlined = globalThis.batonOutline?.playState === 'idle' ? undefined : globalThis.batonOutline?.effect;
  const focused = focusedElement();
  if (outlined instanceof KeyframeEffect) outlined.target?.scrollIntoView({ block: 'center', behavior: 'instant' });
  else if (focused && isTextField(focused)) focused.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  return true;
}
