import { locate, type Target } from '../documents';
import { toBase64 } from '../protocol/base64';
import { CommandError } from '../protocol/failure';
import type { Upload } from '../protocol/wire';
import type { Action } from './action';
import { clickOn } from './click';
import { notActionable } from './pointer';
import { settle } from './settle';

const CHUNK_BYTES = 4 * 1024 * 1024;

/** Gives a file to an input, to the chooser that a click on the element opens, or else to it as a drop. */
export async function upload(action: Action, { ref, name, mediaType, source }: Upload): Promise<void> {
  const target = await action.guard(() => locate(action.visit, ref));
  const { document } = target;
  const inputRef = await action.ask(document, 'fileInputOf', target.ref);
  const file = await action.visit.receiveFile(source);
  await action.watch(document);
  for (let start = 0; start === 0 || start < file.size; start += CHUNK_BYTES) {
    const part = await toBase64(file.slice(start, start + CHUNK_BYTES));
    await action.ask(document, 'stageFile', name, mediaType, part, start === 0);
  }
  if (inputRef) return action.guard(() => action.asInput(() => document.call('giveToInput', inputRef)));
  if (await answerChooser(action, target)) return;

  const outcome = await action.guard(() => action.asInput(() => document.call('dropFile', target.ref)));
  if (outcome === 'refused')
    throw await notActionable(action, target, 'opens no file chooser and takes no dropped file');
  if (outcome === 'taken') return;
  const requests = action.cause.methods.length;
  await settle(action);
  if (action.cause.methods.length > requests) return;
  throw new CommandError(
    'outcome_unknown',
    'The file was dropped, but the page showed no sign of taking it. Look at the page.',
  );
}

/** The chooser's input may be in no document, so it is reached through the debugger. */
async function answerChooser(action: Action, target: Target): Promise<boolean> {
  const { tab } = action;
  let chooser: { backendNodeId?: number; sessionId?: string } | undefined;
  action.interceptChoosers((opened) => {
    chooser = opened;
  });
  await clickOn(action, target);
  if (!chooser) await settle(action);
  if (!chooser?.backendNodeId) return false;

  const { backendNodeId, sessionId } = chooser;
  const channel = crypto.randomUUID();
  await action.guard(async () => {
    const { objectId } = (await tab.send('DOM.resolveNode', { backendNodeId }, sessionId)).object;
    const call = { objectId, functionDeclaration: String(takeFileFrom), arguments: [{ value: channel }] };
    await tab.send('Runtime.callFunctionOn', call, sessionId);
    if (objectId) await tab.send('Runtime.releaseObject', { objectId }, sessionId);
  });
  if (await action.guard(() => action.asInput(() => target.document.call('giveToListener', channel)))) return true;
  throw await notActionable(action, target, 'opens the file chooser of another frame');
}

/** Chrome sends this function to the page as text, so it can use nothing from this module. */
function takeFileFrom(this: HTMLInputElement, channel: string): void {
  const take = (event: Event) => {
    event.preventDefault();
    this.files = (event as DragEvent).dataTransfer?.files ?? null;
    this.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    this.dispatchEvent(new Event('change', { bubbles: true }));
  };
  addEventListener(channel, take, { once: true });
}
