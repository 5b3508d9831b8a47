import type { Reviewed } from '../../protocol/wire';
import { documentsOf, topOf } from '../documents';
import { tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';
import { excerptOf } from '../reading/excerpt';
import { outlineOf } from '../reading/page-outline';
import { retryOnNavigation, scopeOf } from '../reading/scope';

/** Enough to recognize the page. An agent that needs more takes a snapshot. */
const BUDGET_TOKENS = 170;

/** Returns a page's URL, title and status, and the start of its main content's outline. */
export function review(access: PageAccess, locator?: string): Promise<Reviewed> {
  return retryOnNavigation(async () => {
    const top = await topOf(access);
    if (top.kind !== 'inside') {
      const landing = { url: top.origin, title: '', status: 0, readable: false };
      return { landing, snapshot: '', found: false, offersSignIn: false, refusesField: false };
    }
    const { status, wall, main, ...signs } = await top.document.call('pageStatus');
    const page = await outlineOf(access, await scopeOf(access, top.document, main), 'partial');
    const { text } = excerptOf(page.lines, BUDGET_TOKENS);
    return {
      ...signs,
      landing: { url: page.url, title: page.title, status, readable: true, needsPerson: wall ?? page.wall },
      snapshot: text.replace('find, ref or cursor.)', 'find or ref, or browser_read.)'),
      found: locator !== undefined && (await hasMatch(access, locator)),
    };
  });
}

async function hasMatch(access: PageAccess, locator: string): Promise<boolean> {
  const documents = await documentsOf(access);
  const answers = documents.map((document) => tryInFrame(access, document, (each) => each.call('hasMatch', locator)));
  return (await Promise.all(answers)).includes(true);
}
