import { maskText } from '../../common/secrets/mask';
import type { PageView } from '../../protocol/wire';
import { hiddenAt } from '../state/vault';
import type { Action } from './action';

const MAX_COPY_LENGTH = 4000;
/** Unicode tag characters show as nothing, and can carry planted instructions. */
const TAGS = /[\u{e0000}-\u{e007f}]/gu;

/** Adds what the page has asked of the browser: to print, to use the clipboard, or for a permission. */
export async function withPrompts({ tab, access }: Action, view: PageView): Promise<PageView> {
  const reports = tab.prompts.takeUnreported();
  if (view.outsideIdentity) return view;
  const notes: string[] = [];
  const added: Partial<PageView> = {};

  if (reports.some(({ kind }) => kind === 'print')) {
    notes.push('The page asked to print. No dialog was shown and nothing was printed; only the person can print.');
  }
  if (reports.some(({ kind }) => kind === 'clipboard_read')) {
    notes.push("The page tried to read the person's clipboard, and was refused. Enter text with browser_fill.");
  }
  const copy = reports.findLast((report) => report.kind === 'copy');
  if (copy && !access.isGranted(copy.site))
    notes.push('A site that is not allowed copied something, which is not told.');
  else if (copy?.text === '') notes.push('The page copied something that has no text. The clipboard is unchanged.');
  else if (copy) {
    // Masked before it is cut, since a part of a secret is not recognised.
    const text = maskText(copy.text.replace(TAGS, ''), await hiddenAt(copy.site, view.url));
    added.copied = text.slice(0, MAX_COPY_LENGTH).toWellFormed();
    if (text.length > MAX_COPY_LENGTH)
      notes.push(`copied has the first ${MAX_COPY_LENGTH} of ${copy.length} characters.`);
  }

  const permissions = new Set(tab.prompts.pendingPermissions.map(({ name }) => name));
  if (permissions.size > 0) {
    added.prompt = 'permission';
    notes.push(`The browser waits for the person to allow or block: ${[...permissions].join(', ')}.`);
  }
  if (tab.challenges.isPending) {
    added.needsPerson = 'login';
    notes.push("A request of the page waits for a name and password in the browser's own prompt.");
  }

  if (notes.length === 0) return { ...view, ...added };
  const body = view.markdown === undefined ? 'snapshot' : 'markdown';
  return { ...view, ...added, [body]: [...notes.map((note) => `(${note})`), view[body]].filter(Boolean).join('\n') };
}
