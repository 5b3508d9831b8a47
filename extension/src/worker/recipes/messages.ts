import { toneOf } from '../../common/recipes/messages';
import { type MessageCause, ShownMessages } from '../../common/recipes/shown-messages';
import type { PageMessage } from '../../protocol/page-calls/recipes';
import type { Message, PageView } from '../../protocol/wire';
import { documentsOf, topOf } from '../documents';
import { tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import type { Page } from '../policy/pages';

/** What each page showed when it was last asked. After a restart of the worker, every message counts as new. */
const shown = new WeakMap<Page, ShownMessages>();

/** The messages among `now` that the page did not show at the last call. */
export function newMessagesOf(page: Page, now: PageMessage[] | undefined, cause: MessageCause = 'input'): Message[] {
  if (!now) return [];
  const messages = shown.get(page) ?? new ShownMessages();
  shown.set(page, messages);
  return messages.update(now, cause);
}

/** The errors with which the page answered an input, and that it still shows. */
export function unresolvedErrorsOf(page: Page): string[] {
  return shown.get(page)?.unresolvedErrors() ?? [];
}

/** Reads the messages that have appeared since the last call. None if the page cannot be read. */
export async function takeNewMessages(page: Page, access: PageAccess): Promise<Message[]> {
  return newMessagesOf(page, await readMessages(access).catch(() => undefined));
}

async function readMessages(access: PageAccess): Promise<PageMessage[]> {
  const documents = (await topOf(access)).kind === 'inside' ? await documentsOf(access) : [];
  const answers = documents.map((each) => tryInFrame(access, each, (document) => document.call('pageMessages')));
  return (await Promise.all(answers)).flatMap((messages) => messages ?? []);
}

/** The messages that the browser showed for the page: an alert dialog, or its refusal to submit a form. */
export function browserMessagesOf({ dialog, snapshot = '' }: PageView): Message[] {
  const alert =
    dialog?.type === 'alert' ? [{ tone: toneOf(dialog.message, 'alert', '') ?? 'alert', text: dialog.message }] : [];
  const refusal = /^\((The form was not submitted\..*)\)$/m.exec(snapshot)?.[1];
  return refusal ? [...alert, { tone: 'error', text: refusal }] : alert;
}
