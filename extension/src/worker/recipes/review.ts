import type { Reviewed } from '../../protocol/wire';
import { documentsOf, topOf } from '../documents';
import { unlessLost } from '../documents/frames';
import type { Visit } from '../documents/page-access';
import { excerptOf } from '../reading/excerpt';
import { outlineOf } from '../reading/page-outline';
import { acrossNavigations, scopeOf } from '../reading/scope';

/** Enough to see that the page is the right one. Whoever wants more takes a snapshot. */
const BUDGET_TOKENS = 170;

/** Where a page stands, and the beginning of its main part. */
export function review(visit: Visit, locator?: string): Promise<Reviewed> {
  return acrossNavigations(async () => {
    const top = await topOf(visit);
    if (top.kind !== 'inside') {
      const landing = { url: top.origin, title: '', status: 0, readable: false };
      return { landing, snapshot: '', found: false, offersSignIn: false, refusesField: false };
    }
    const { status, wall, main, ...signs } = await top.document.call('standing');
    const page = await outlineOf(visit, await scopeOf(visit, top.document, main), 'brief');
    const { text } = excerptOf(page.lines, BUDGET_TOKENS);
    return {
      ...signs,
      landing: { url: page.url, title: page.title, status, readable: true, needsPerson: wall ?? page.wall },
      snapshot: text.replace('find, ref or cursor.)', 'find or ref, or browser_read.)'),
      found: locator !== undefined && (await hasMatch(visit, locator)),
    };
  });
}

async function hasMatch(visit: Visit, locator: string): Promise<boolean> {
  const documents = await documentsOf(visit);
  const answers = documents.map((document) => unlessLost(visit, document, (each) => each.call('hasMatch', locator)));
  return (await Promise.all(answers)).includes(true);
}
