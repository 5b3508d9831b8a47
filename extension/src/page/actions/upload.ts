import { fromBase64 } from '../../common/base64';
import { afterMicrotasks } from '../../common/microtasks';
import { CommandError } from '../../protocol/failure';
import { containsNode } from '../dom';
import { describeElement } from '../reading/describe';
import { flatElements } from '../reading/flat-tree';
import { elementOf, refOf } from '../refs';
import { actionSignal, domChangeCount, watchAround } from './action-watch';
import { isDisabled, isSubmitButton } from './control-state';
import { isFileInput, listenForChooserInput, setFiles, transferOf } from './file-input';
import { centreOf, elementAt } from './geometry';

// The page's side of an upload: receives the files, and gives them to a file input or a drop zone.

let staged: File[] = [];
/** The input whose file chooser a click opened. It may be detached from the document, and then has no ref. */
let chooserInput: HTMLInputElement | undefined;

/** Appends a base64 part to one of the files to upload. Files and parts arrive in order. */
export function stageFile(index: number, name: string, type: string, part: string, isFirst: boolean): void {
  const before = isFirst ? [] : staged.slice(index, index + 1);
  staged = [...staged.slice(0, index), new File([...before, fromBase64(part)], name, { type })];
  actionSignal().onabort = () => {
    staged = [];
    chooserInput = undefined;
  };
}

/** The file input that an element is, labels or holds. */
export function fileInputOf(ref: string): { ref: string; multiple: boolean } | undefined {
  const element = elementOf(ref);
  const labelled = element.closest('label')?.control;
  const inputs = labelled && isFileInput(labelled) ? [labelled] : [...flatElements(element).filter(isFileInput)];
  const [input] = inputs;
  if (inputs.length > 1)
    throw new CommandError('ambiguous_ref', `${describeElement(element)} holds several file inputs. Name one.`);
  if (input && isDisabled(input)) throw new CommandError('not_actionable', `${describeElement(input)} is disabled.`);
  if (!input) refuseSubmitButton(element);
  return input && { ref: refOf(input), multiple: input.hasAttribute('multiple') };
}

/** Clicking a form's submit button to see whether it opens a chooser would send the form. */
function refuseSubmitButton(element: Element): void {
  const button = element.closest('button, input');
  if (!button || !isSubmitButton(button) || button.hasAttribute('onclick')) return;
  const fileInput = [...(button.form?.elements ?? [])].find(isFileInput);
  if (!fileInput) return;
  throw new CommandError(
    'invalid_argument',
    `${describeElement(button)} submits the form. Name the file input, [ref=${refOf(fileInput)}].`,
  );
}

export function expectChooserInput(channel: string): void {
  chooserInput = undefined;
  listenForChooserInput(channel, actionSignal(), (input) => {
    chooserInput = input;
  });
}

/** Undefined if the chooser's input is in another document. */
export function announcedInput(): { multiple: boolean } | undefined {
  return chooserInput && { multiple: chooserInput.multiple };
}

/**
 * Gives the files to the input `ref`, or else to the chooser's input. Returns a note if they replaced earlier files.
 */
export function setInputFiles(ref: string | undefined, readChannel: string | undefined): string | undefined {
  const input = ref ? elementOf(ref) : chooserInput;
  if (!(input instanceof HTMLInputElement)) throw new Error('No file input to give the files to');
  return setFiles(input, staged, readChannel);
}

/** Drops the files on an element. Many pages cancel drops everywhere; then only a DOM change shows that it worked. */
export async function dropFile(ref: string): Promise<'taken' | 'refused' | 'unsure'> {
  const zone = elementOf(ref);
  const { x: clientX, y: clientY } = centreOf(zone);
  const inner = elementAt({ x: clientX, y: clientY });
  const dataTransfer = transferOf(staged);
  const isHandled = (type: string, at: Element) =>
    !at.dispatchEvent(
      new DragEvent(type, { dataTransfer, clientX, clientY, bubbles: true, cancelable: true, composed: true }),
    );
  const cancelsAllDrops = isHandled('dragover', document.body);
  const target = inner && containsNode(zone, inner) ? inner : zone;
  watchAround(target);
  isHandled('dragenter', target);
  isHandled('dragover', target);
  await afterMicrotasks();
  const before = domChangeCount();
  const wasHandled = isHandled('drop', target);
  await afterMicrotasks();
  if (wasHandled && !(cancelsAllDrops && domChangeCount() === before)) return 'taken';
  // The page may have put up an overlay for the drag.
  for (const at of [target, document.body]) isHandled('dragleave', at);
  return wasHandled ? 'unsure' : 'refused';
}
