import { NO_PAGE } from '../../common/recipes/empty-entry';
import type { MessageCause } from '../../common/recipes/shown-messages';
import { maskEchoes, maskUrl } from '../../common/secrets/mask';
import { CommandError } from '../../protocol/failure';
import type { ElementUse } from '../../protocol/page-calls/recipes';
import type {
  Control,
  Download,
  Effects,
  Entry,
  Extract,
  ExtractedTable,
  Failure,
  PageCommand,
  PageInfo,
  PageView,
} from '../../protocol/wire';
import type { Action, ActionObserver } from '../actions/action';
import { type RequestOutcome, requestOutcomeOf } from '../actions/request-outcome';
import { showsNoChange } from '../actions/visual-change';
import { locate, type PageDocument } from '../documents';
import type { Page } from '../policy/pages';
import { messagesSeenBy } from '../reading/view';
import { pageById } from '../state/pages';
import { relayNow } from '../state/relay-clock';
import { hiddenAt } from '../state/vault';
import { summaryOf } from '../windows/page-summary';
import { CommandRecord } from './command-record';
import { recordedActionsOf } from './field-actions';
import { setOrigin } from './file-origins';
import { amendLatest, append, entriesOf } from './journal';
import { browserMessagesOf, newMessagesOf } from './messages';
import { gatherFactsSoon } from './site-facts';

const UNRECORDED: PageCommand['type'][] = ['snapshot', 'screenshot', 'scroll', 'read_logs'];

const controlsByAction = new WeakMap<Action, Map<string, Control | undefined>>();
const recordsByAction = new WeakMap<Action, CommandRecord>();

/** Writes each action into its page's journal. */
export const recorder: ActionObserver = { around: runAndRecord, onTarget: recordTarget };

function recordTarget(action: Action, asked: string, use: ElementUse, at: { document: PageDocument; ref?: string }) {
  const record = recordsByAction.get(action);
  if (at.ref !== undefined) record?.measure(asked, { ...at, ref: at.ref });
  return recordControl(action, asked, record?.useOf(asked, use) ?? use, at);
}

/**
 * Describes, for the journal, the element that the agent named with `asked`. Nothing waits for it: the
 * page answers calls in order, and every input is preceded by another call.
 */
function recordControl(action: Action, asked: string, use: ElementUse, at: { document: PageDocument; ref?: string }) {
  const controls = controlsByAction.get(action)?.set(asked, undefined);
  return at.document.call('describeControl', use, at.ref).then(
    (control) => void controls?.set(asked, control),
    () => {},
  );
}

/** Runs a command, and writes what it did or tried into its page's journal. */
async function runAndRecord<R>(action: Action, command: PageCommand, work: () => Promise<R>): Promise<R> {
  // An alert has no choice to record, and a run accepts it automatically.
  const answersAlert = command.type === 'handle_dialog' && action.tab.dialog?.type === 'alert';
  if (UNRECORDED.includes(command.type) || answersAlert) return work();
  const page = pageById(action.access.pageId);
  if (!page) return work();
  const record = new CommandRecord(action.access, command);
  if (command.type === 'download') return work().finally(() => recordDownload(page, command, record));
  controlsByAction.set(action, new Map());
  recordsByAction.set(action, record);
  const outcome = requestOutcomeOf(action);
  const from = chrome.tabs.get(action.tab.id).then(
    ({ url = '' }) => url,
    () => '',
  );
  try {
    const view = await work();
    if (command.type === 'read' && command.ref) await recordRead(action, command.ref);
    if (command.type === 'extract' && command.cursor) await recordContinuation(action, command, view as ExtractedTable);
    const givesFile = command.type === 'extract' || command.type === 'save';
    await write(page, action, command, outcome, await from, givesFile ? await viewOf(action) : (view as PageView));
    return view;
  } catch (error) {
    if (error instanceof CommandError)
      await write(page, action, command, outcome, await from, undefined, error.failure);
    throw error;
  }
}

/** Fetching a download is no step. Its file comes from the action that began it, if that began no other. */
async function recordDownload(page: Page, { downloadId }: Download, record: CommandRecord): Promise<void> {
  const began = (await entriesOf(page.id)).find(
    ({ effects }) => effects?.downloads.length === 1 && effects.downloads[0]?.downloadId === downloadId,
  );
  if (began) setOrigin(await record.fileDigest(), began.at);
}

/** The step is the whole extraction, as far as the agent followed it. */
async function recordContinuation(action: Action, { next }: Extract, { rows, nextCursor }: ExtractedTable) {
  const { url } = await viewOf(action);
  await amendLatest(action.access.pageId, 'extract', ({ second, details, landing }) => ({
    second: second ?? controlsByAction.get(action)?.get(next ?? ''),
    details: { maxRows: nextCursor && details?.maxRows ? details.maxRows + rows : undefined },
    landing: { ...landing, url },
  }));
}

/** The page after a command whose result is a file. */
async function viewOf({ access }: Action): Promise<PageView> {
  const page = pageById(access.pageId);
  const { url = '', title = '' } = page ? await summaryOf(page) : {};
  const secrets = await hiddenAt(url);
  return { pageId: access.pageId, url: maskUrl(url, secrets), title: maskEchoes(title, secrets) };
}

async function recordRead(action: Action, ref: string): Promise<void> {
  const target = await locate(action.access, ref).catch(() => undefined);
  if (target) await recordControl(action, ref, 'look', target);
}

async function write(
  page: Page,
  action: Action,
  command: PageCommand,
  outcome: RequestOutcome,
  fromUrl: string,
  view?: PageView,
  failure?: Failure,
): Promise<void> {
  const { access } = action;
  // A pop-up often closes itself once something is chosen in it.
  const closed = failure?.code === 'page_closed' && action.sentInput && page.openerId !== undefined;
  const record = recordsByAction.get(action);
  const actions = await Promise.all(
    recordedActionsOf(command, controlsByAction.get(action) ?? new Map(), closed ? undefined : failure).map(
      (each) => record?.complete(each) ?? each,
    ),
  );
  if (actions.length === 0 || !(closed || pageById(page.id))) return;
  const [secrets, earlier] = await Promise.all([hiddenAt(fromUrl, view?.url ?? ''), entriesOf(page.id)]);
  const from = access.covers(fromUrl) ? maskUrl(fromUrl, secrets) : '';
  const last = earlier.at(-1)?.landing;
  const before = last?.url === from ? last : { ...NO_PAGE, url: from, readable: from !== '' };
  const landing = view ? pageInfoOf(view, outcome, before, /^(read|extract|save)$/.test(command.type)) : before;
  const effects = effectsOf(page, action, outcome, view);

  const at = relayNow();
  const entries = actions.map((recorded, index): Entry => {
    const isLast = index === actions.length - 1;
    return {
      ...recorded,
      at,
      from,
      asked: maskEchoes(recorded.asked, secrets),
      value: maskEchoes(recorded.value, secrets),
      details: recorded.details?.replace
        ? { ...recorded.details, replace: maskEchoes(recorded.details.replace, secrets) }
        : recorded.details,
      url: maskUrl(recorded.url || (isLast && outcome.requested) || '', secrets),
      landing: isLast ? landing : before,
      mutated: isLast && outcome.mutated,
      effects: isLast ? effects : undefined,
    };
  });
  effects.messages.push(...newMessagesOf(page, messagesSeenBy(access), messageCauseOf(command, effects)));
  await append(page, entries);
  if (command.type === 'extract' || command.type === 'save') setOrigin(await record?.fileDigest(), at);
  if (landing.readable && landing.url !== from) gatherFactsSoon(page);
}

function messageCauseOf({ type }: PageCommand, { loaded, wrote }: Effects): MessageCause {
  if (type === 'navigate') return type;
  if (!loaded) return 'input';
  return wrote ? 'submit' : 'link';
}

function effectsOf(page: Page, action: Action, outcome: RequestOutcome, view: PageView | undefined): Effects {
  const { openedPages: opened = [], downloads = [] } = view ?? {};
  const outline = view?.snapshot?.replace(/^(\(.*\)\n)+/, '');
  const hasEvents = action.requests.length + action.socketMessages + opened.length + downloads.length > 0;
  return {
    // A pop-up may change the page that opened it.
    changed:
      !view ||
      hasEvents ||
      page.openerId !== undefined ||
      !showsNoChange({ ...view, snapshot: outline }) ||
      Boolean(view.dialog ?? view.copied) ||
      view.settled === false,
    loaded: action.hasNewDocument,
    closed: false,
    wrote: outcome.mutated,
    rejectedWith: outcome.status && outcome.status >= 400 ? outcome.status : (outcome.rejectedWith ?? 0),
    opened,
    downloads,
    messages: view ? browserMessagesOf(view) : [],
  };
}

function pageInfoOf(view: PageView, { status }: RequestOutcome, before: PageInfo, isRead: boolean): PageInfo {
  const stayed = view.url === before.url;
  return {
    url: view.url,
    title: view.title ?? '',
    status: status ?? (stayed ? before.status : 0),
    readable: view.title !== undefined,
    needsPerson: isRead && stayed ? before.needsPerson : view.needsPerson,
  };
}
