import { DocumentGone, locate, type Target } from '../documents';
import { toBase64 } from '../protocol/base64';
import { CommandError } from '../protocol/failure';
import type { Upload } from '../protocol/wire';
import type { Action } from './action';
import { clickOn } from './click';
import { Probe } from './probe';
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

  const probe = new Probe(action);
  const channel = await probe.beforeDelivery(() => listenAtChooser(action, target));
  if (channel) {
    if (await action.guard(() => action.asInput(() => document.call('giveToListener', channel)))) return;
    return probe.refuse(target, 'opens the file chooser of another frame');
  }
  const outcome = await action.guard(() => action.asInput(() => document.call('dropFile', target.ref)));
  if (outcome === 'refused') return probe.refuse(target, 'opens no file chooser and takes no dropped file');
  if (outcome === 'taken') return;
  const requests = action.cause.methods.length;
  await settle(action);
  if (action.cause.methods.length > requests) return;
  throw new CommandError(
    'outcome_unknown',
    'The file was dropped, but the page showed no sign of taking it. Look at the page.',
  );
}

/**
 * Clicks, and if a chooser opens, gives the event by which its input takes the file. That input may be in
 * no document, so it is reached through the debugger.
 */
async function listenAtChooser(action: Action, target: Target): Promise<string | undefined> {
  const { tab } = action;
  let chooser: { backendNodeId?: number; sessionId?: string } | undefined;
  action.interceptChoosers((opened) => {
    chooser = opened;
  });
  await clickOn(action, target);
  if (!chooser) await settle(action);
  if (!chooser?.backendNodeId) {
    // The file can be dropped only on an element that the click has left in a page that is staying.
    if (tab.loads.destination) throw new DocumentGone();
    await action.ask(target.document, 'descriptionOf', target.ref);
    return undefined;
  }

  const { backendNodeId, sessionId } = chooser;
  const channel = crypto.randomUUID();
  await action.guard(async () => {
    const { objectId } = (await tab.send('DOM.resolveNode', { backendNodeId }, sessionId)).object;
    const call = { objectId, functionDeclaration: String(takeFileFrom), arguments: [{ value: channel }] };
    await tab.send('Runtime.callFunctionOn', call, sessionId);
    if (objectId) await tab.send('Runtime.releaseObject', { objectId }, sessionId);
  });
  return channel;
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
