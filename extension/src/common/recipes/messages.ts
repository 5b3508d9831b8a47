import type { PageMessage } from '../../protocol/page-calls/recipes';
import type { Message, Tone } from '../../protocol/wire';

// Judges the messages that a page shows its user: alerts, toasts and status lines.

const MESSAGE_CLASS = /\b(alert|message|messages|messagelist|msg|notice|notification|flash|toast|snackbar|feedback)\b/;
/** "message" alone is also the class of a chat's or a mailbox's content. */
const NOTICE_CLASS = /\b(alert|notice|flash|toast|snackbar)\b/;
const ERROR_CLASS = /\b(errors?|errorlist|errornote|errorbox)\b/;
const ERROR_STYLE = /\b(danger|negative|invalid|fail|failed|failure|destructive)\b/;
const SUCCESS_STYLE = /\b(success|positive|updated|confirmation)\b/;
const ERROR_WORDS =
  /(?<!\b(no|0|without) )\b(errors?|fail(ed|ure)|invalid|denied|forbidden|refused|rejected|unable|cannot|can['’]t|could ?n[o'’]t|(not|n['’]t) (been |be )?(\w+ed|sent|found|valid|possible|available|successful)|unsuccessful|already (exists?|taken|in use|been taken)|is required|must (be|not)|went wrong|sorry|try again|fehler|erreur)\b/i;
const SUCCESS_WORDS =
  /\b(success\w*|saved|created|updated|added|deleted|removed|published|sent|submitted|uploaded|thanks?|erfolgreich|succès)\b/i;

/**
 * The tone of an element's text, or undefined if the element is no message.
 *
 * @param role `alert` or `status` for a live region, else empty
 * @param names its classes and its id
 */
export function toneOf(text: string, role: string, names: string): Tone | undefined {
  const words = names.replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ').toLowerCase();
  const isMessage = role !== '' || MESSAGE_CLASS.test(words);
  if (ERROR_CLASS.test(words) || (isMessage && ERROR_STYLE.test(words))) return 'error';
  if (/(^| )success( |$)/.test(words) || (isMessage && SUCCESS_STYLE.test(words))) return 'success';
  if (role === '' && !NOTICE_CLASS.test(words)) return undefined;
  // A quoted part is the user's own text.
  const prose = text.replace(/["“«][^"”»]*["”»]/g, '');
  if (ERROR_WORDS.test(prose)) return 'error';
  if (SUCCESS_WORDS.test(prose)) return 'success';
  return role === 'alert' ? 'alert' : 'status';
}

/** The messages that an action brought. */
export function newMessages(before: readonly PageMessage[], after: readonly PageMessage[]): Message[] {
  return after.filter((message) => !wasShown(message, before)).map(({ tone, text }) => ({ tone, text }));
}

/** A warning that every page of a site shows is not new on the next page. */
export function wasShown(message: PageMessage, before: readonly PageMessage[]): boolean {
  const documentOf = ({ id }: PageMessage) => id.split(':')[0];
  return before.some(
    (old) =>
      old.text === message.text &&
      (old.id === message.id || (documentOf(old) !== documentOf(message) && message.tone !== 'success')),
  );
}
