import type { PageCommand, Results } from '../../protocol/wire';
import { topDocument } from '../documents';
import { discardedError, signInPromptError } from '../documents/blockers';
import { readTimeoutFor } from '../documents/bounded-wait';
import type { PageAccess } from '../documents/page-access';
import { interstitialView, read, screenshot, snapshot } from '../reading/view';
import { coverDuring } from '../windows/cover-tab';
import { recordFocusedWindow, showForAnInstant } from '../windows/focus';
import { Action, type ActionObserver } from './action';
import { click } from './click';
import { COMMAND_NEEDS } from './command-needs';
import { handleDialog, keepInBackground } from './dialog';
import { downloadsOf } from './downloads/catcher';
import { download } from './downloads/download';
import { drag } from './drag';
import { extract } from './extraction/extract';
import { fill } from './fill/form';
import { pressKey } from './keys/press-key';
import { readLogs } from './logs';
import { navigate } from './navigate';
import { hover } from './pointer';
import { withPrompts } from './prompts';
import { actAndReply, addressOnlyView, withEvents } from './reply';
import { save } from './save';
import { scrollAndReply } from './scroll-reply';
import { typeText } from './typing/type-text';
import { upload } from './upload';
import { waitFor } from './wait';

type Result = Results[PageCommand['type']];

/** Runs a page command and returns its result. */
export async function perform<C extends PageCommand>(
  command: C,
  access: PageAccess,
  observer: ActionObserver,
): Promise<Results[C['type']]> {
  const action = new Action(access, observer);
  downloadsOf(action.tab).catchDuring(action);
  action.tab.prompts.enableDuring(action.ended);
  try {
    const result = await observer.around(action, command, () => route(action, command));
    return ('pageId' in result ? await withPrompts(action, result) : result) as Results[C['type']];
  } finally {
    action.end();
  }
}

async function route(action: Action, command: PageCommand): Promise<Result> {
  const { access, tab } = action;
  void recordFocusedWindow();
  const state = await chrome.tabs.get(tab.id);
  const needs = COMMAND_NEEDS[command.type];
  if (needs.frames) tab.rendering.enableDuring(action.ended);
  if (!state.active) keepInBackground(action);
  if (needs.cover) await coverDuring(tab, state.active, action.ended);
  if (command.type === 'navigate') {
    // What Chrome puts in a discarded tab has no size and draws nothing until it has been in front.
    if (state.discarded) await showForAnInstant(tab.id);
    return navigate(action, command);
  }
  if (command.type === 'read_logs') return readLogs(action, command);
  if (state.discarded) throw discardedError();
  try {
    await tab.attach();
  } catch (error) {
    // Chrome gives the same error for its own pages and warnings as for a policy block.
    if (command.type === 'snapshot' || command.type === 'read') {
      const view = await interstitialView(access);
      if (view) return view;
    }
    await topDocument(access);
    throw error;
  }
  if (needs.input && tab.challenges.isPending) throw signInPromptError();
  const act = (steps: () => Promise<unknown>) => actAndReply(action, { act: async () => void (await steps()) });
  if (command.type === 'handle_dialog') return act(() => handleDialog(action, command));
  await action.awaitPage(() => tab.ensureReady());

  switch (command.type) {
    case 'snapshot':
      if (tab.loads.destination && tab.loads.topUrl === 'about:blank') return addressOnlyView(action);
      return withEvents(
        action,
        await action.awaitPage(
          () => snapshot(command, access),
          readTimeoutFor(access, Boolean(command.find ?? command.ref ?? command.cursor)),
        ),
      );
    case 'read':
      return action.awaitPage(() => read(command, access));
    case 'screenshot':
      return action.awaitPage(() => screenshot(command, access));
    case 'click':
      return act(() => click(action, command));
    case 'fill':
      return fill(action, command);
    case 'type_text':
      return typeText(action, command);
    case 'press_key':
    case 'repeat_key':
      return act(() => pressKey(action, command));
    case 'hover':
      return act(async () => {
        const target = await action.locate(command.ref);
        void action.reportTarget(command.ref, 'press', target);
        await hover(action, target);
      });
    case 'scroll':
      return scrollAndReply(action, command);
    case 'drag':
    case 'drag_pointer':
      return drag(action, command);
    case 'upload':
    case 'upload_files':
      return act(() => upload(action, command));
    case 'download':
      return download(action, command);
    case 'save':
      return save(action, command);
    case 'extract':
      return extract(action, command);
    case 'wait_for':
    case 'wait_for_element':
      return waitFor(action, command);
  }
}
