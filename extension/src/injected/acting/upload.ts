import { fromBase64 } from '../../protocol/base64';
import { CommandError } from '../../protocol/failure';
import { fits, holds } from '../dom';
import { elementOf, refOf } from '../refs';
import { describeElement } from '../seeing/describe';
import { flatElements } from '../seeing/flat-tree';
import { centreOf, elementAt } from './geometry';
import { isDisabled, isSubmitButton } from './state';
import { afterMicrotasks } from './time';
import { changesSeen, watchAround, whileWatching } from './watch';

let staged = new File([], '');

/** Adds a part to the file that is about to be handed to the page. */
export function stageFile(name: string, type: string, part: string, isFirst: boolean): void {
  staged = new File([...(isFirst ? [] : [staged]), fromBase64(part)], name, { type });
  whileWatching().onabort = () => {
    staged = new File([], '');
  };
}

/** The file input that an element is, labels or holds. */
export function fileInputOf(ref: string): string | undefined {
  const element = elementOf(ref);
  const labelled = element.closest('label')?.control;
  const inputs = labelled && isFileInput(labelled) ? [labelled] : [...flatElements(element).filter(isFileInput)];
  const [input] = inputs;
  if (inputs.length > 1)
    throw new CommandError('ambiguous_ref', `${describeElement(element)} holds several file inputs. Name one.`);
  if (input && isDisabled(input)) throw new CommandError('not_actionable', `${describeElement(input)} is disabled.`);
  if (!input) refuseSubmitButton(element);
  return input && refOf(input);
}

/** Clicking a form's submit button to see whether it opens a chooser would send the form. */
function refuseSubmitButton(element: Element): void {
  const button = element.closest('button, input');
  if (!button || !isSubmitButton(button) || button.hasAttribute('onclick')) return;
  const beside = [...(button.form?.elements ?? [])].find(isFileInput);
  if (!beside) return;
  throw new CommandError(
    'invalid_argument',
    `${describeElement(button)} submits the form. Name the file input, [ref=${refOf(beside)}].`,
  );
}

const isFileInput = (element: Element) => fits(element, 'input[type=file]');

/** Chrome lets no extension of a real install set files by path, and a DataTransfer works everywhere. */
export function giveToInput(ref: string): void {
  const input = elementOf(ref) as HTMLInputElement;
  // A visible input is the page's own list of files, so one that takes several keeps those that it has.
  const kept = input.multiple && input.checkVisibility() ? [...(input.files ?? [])] : [];
  input.files = transferOf(kept.filter(({ name }) => name !== staged.name)).files;
  input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

/** Passes the file to a listener that the worker has put beside an input which only the debugger knows of. */
export function giveToListener(channel: string): boolean {
  return !dispatchEvent(new DragEvent(channel, { dataTransfer: transferOf([]), cancelable: true }));
}

/** Drops the file on an element. Many pages swallow drops everywhere, and then only a change shows that one was taken. */
export async function dropFile(ref: string): Promise<'taken' | 'refused' | 'unsure'> {
  const zone = elementOf(ref);
  const { x: clientX, y: clientY } = centreOf(zone);
  const inner = elementAt({ x: clientX, y: clientY });
  const dataTransfer = transferOf([]);
  const isHandled = (type: string, at: Element) =>
    !at.dispatchEvent(
      new DragEvent(type, { dataTransfer, clientX, clientY, bubbles: true, cancelable: true, composed: true }),
    );
  const swallowsAll = isHandled('dragover', document.body);
  const target = inner && holds(zone, inner) ? inner : zone;
  watchAround(target);
  isHandled('dragenter', target);
  isHandled('dragover', target);
  await afterMicrotasks();
  const before = changesSeen();
  if (!isHandled('drop', target)) return 'refused';
  await afterMicrotasks();
  return swallowsAll && changesSeen() === before ? 'unsure' : 'taken';
}

function transferOf(others: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of [...others, staged]) transfer.items.add(file);
  return transfer;
}
