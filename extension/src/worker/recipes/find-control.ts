import type { FoundControl, WantedControl } from '../../protocol/page-calls/recipes';
import { DocumentGone, documentsOf, type PageDocument } from '../documents';
import { tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';

/** How long the recorded element gets to appear before another may stand in for it. */
const MEND_AFTER_MS = 600;
const GIVE_UP_AFTER_MS = 2500;
const POLL_MS = 100;

export type Located = FoundControl & { document: PageDocument };

/** The element that a step means, in whichever granted document has it. */
export async function awaitControl(
  access: PageAccess,
  wanted: WantedControl,
  submits: boolean,
): Promise<Located | undefined> {
  const start = performance.now();
  for (;;) {
    const found = await findControl(access, wanted, submits);
    const waited = performance.now() - start;
    const isLate = waited > GIVE_UP_AFTER_MS || access.remainingMs() <= 0;
    const isAsRecorded = found && !found.mended && !found.hiddenLink;
    if (isLate || isAsRecorded || (found && waited > MEND_AFTER_MS)) return found;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

/** Looks once. Where several documents have a like element, none is taken. */
export async function findControl(
  access: PageAccess,
  wanted: WantedControl,
  submits: boolean,
): Promise<Located | undefined> {
  try {
    const answers = (await documentsOf(access)).map(async (document) => {
      const found = await tryInFrame(access, document, (each) => each.call('findControl', wanted, submits));
      return found ? [{ ...found, document }] : [];
    });
    const all = (await Promise.all(answers)).flat();
    const recorded = all.filter(({ mended }) => !mended);
    const best = recorded.length > 0 ? recorded : all;
    return best.length === 1 ? best[0] : undefined;
  } catch (error) {
    if (error instanceof DocumentGone) return undefined;
    throw error;
  }
}
