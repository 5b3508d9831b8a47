import { toBase64 } from '../../common/base64';
import { CommandError } from '../../protocol/failure';
import type { FileSource, Upload, UploadFiles } from '../../protocol/wire';
import { DocumentGone, type Target } from '../documents';
import type { FileChooser } from '../driver/file-choosers';
import { refuseMaskInFile } from '../secrets/refuse-mask';
import type { Action } from './action';
import { ChooserProbe } from './chooser-probe';
import { clickOn } from './click';
import { watchFileReads } from './file-reads';
import { notActionable } from './pointer';
import { settle } from './settle';

const CHUNK_BYTES = 4 * 1024 * 1024;
const SINGLE_FILE_ONLY = 'takes only one file at a time, so none was given';

/** Uploads files in one event: to a file input, to the chooser that clicking the element opens, or as a drop. */
export async function upload(action: Action, command: Upload | UploadFiles): Promise<void> {
  const files = command.type === 'upload' ? [command] : command.files;
  const target = await action.locate(command.ref);
  const { document } = target;
  void action.reportTarget(command.ref, 'look', target);
  const input = await action.callPage(document, 'fileInputOf', target.ref);
  if (input && !input.multiple && files.length > 1) throw await notActionable(action, target, SINGLE_FILE_ONLY);
  await sendFilesToPage(action, target, files);
  const setFiles = async ({ ref, multiple }: { ref?: string; multiple: boolean }) => {
    const readChannel = multiple ? await action.awaitPage(() => watchFileReads(document)) : undefined;
    const replacement = await action.callAsInput(document, 'setInputFiles', ref, readChannel);
    if (replacement) action.notes.push(replacement);
  };
  if (input) return setFiles(input);

  const probe = new ChooserProbe(action);
  if (await probe.beforeDelivery(() => openChooser(action, target))) {
    const announced = await probe.beforeDelivery(() => action.callPage(document, 'announcedInput'));
    if (!announced) return probe.refuse(target, 'opens the file chooser of another frame');
    return announced.multiple || files.length === 1 ? setFiles(announced) : probe.refuse(target, SINGLE_FILE_ONLY);
  }
  const outcome = await action.callAsInput(document, 'dropFile', target.ref);
  if (outcome === 'refused') return probe.refuse(target, 'opens no file chooser and takes no dropped file');
  action.notes.push('It opened no file chooser, so the file was dropped on it. Check that the page has kept it.');
  if (outcome === 'taken') return;
  const requests = action.traffic.methods.length;
  await settle(action);
  if (action.traffic.methods.length > requests) return;
  throw new CommandError(
    'outcome_unknown',
    'The element was clicked and opened no file chooser. The file was then dropped on it, but the page showed no sign of taking it. Look at the page.',
  );
}

async function sendFilesToPage(action: Action, { document }: Target, files: FileSource[]): Promise<void> {
  const received = await Promise.all(
    files.map(async (file) => ({ ...file, content: await action.access.receiveFile(file.source) })),
  );
  await Promise.all(received.map(({ content }) => refuseMaskInFile(content)));
  await action.watch(document);
  for (const [index, { name, mediaType, content }] of received.entries()) {
    for (let start = 0; start === 0 || start < content.size; start += CHUNK_BYTES) {
      const part = await toBase64(content.slice(start, start + CHUNK_BYTES));
      await action.callPage(document, 'stageFile', index, name, mediaType, part, start === 0);
    }
  }
}

/**
 * Clicks the element and, if a file chooser opens, makes its input identify itself to the engine. That input may be
 * detached from the document, so it is reached through the debugger.
 */
async function openChooser(action: Action, target: Target): Promise<boolean> {
  const { tab } = action;
  let chooser: FileChooser | undefined;
  action.interceptChoosers((opened) => {
    chooser = opened;
  });
  await clickOn(action, target);
  if (!chooser) await settle(action);
  if (!chooser?.sendInputToEngine) {
    // A drop is possible only if the click neither removed the element nor started a navigation.
    if (tab.loads.destination) throw new DocumentGone();
    await action.callPage(target.document, 'descriptionOf', target.ref);
    return false;
  }

  const { sendInputToEngine } = chooser;
  const channel = crypto.randomUUID();
  await action.callPage(target.document, 'expectChooserInput', channel);
  await action.awaitPage(() => sendInputToEngine(channel));
  return true;
}
