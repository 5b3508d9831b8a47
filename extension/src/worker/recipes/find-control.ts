import { sleep } from '../../common/timeout';
import type { FoundControl, WantedControl } from '../../protocol/page-calls/recipes';
import { DocumentGone, documentsOf, type PageDocument } from '../documents';
import { tryInFrame } from '../documents/frames';
import type { PageAccess } from '../documents/page-access';

/** How long to wait for the recorded element before accepting a substitute. */
const REPAIR_DELAY_MS = 600;
const TIMEOUT_MS = 2500;
const POLL_INTERVAL_MS = 100;

export type Located = FoundControl & { document: PageDocument };

/** Waits for a step's element in any granted document. */
export async function awaitControl(
  access: PageAccess,
  wanted: WantedControl,
  submits: boolean,
): Promise<Located | undefined> {
  const start = performance.now();
  for (;;) {
    const found = await findControl(access, wanted, submits);
    const waited = performance.now() - start;
    const isLate = waited > TIMEOUT_MS || access.remainingMs() <= 0;
    const isAsRecorded = found && !found.mended && !found.hiddenLink;
    if (isLate || isAsRecorded || (found && waited > REPAIR_DELAY_MS)) return found;
    await sleep(POLL_INTERVAL_MS);
  }
}

/** Searches once. Returns undefined if several documents have an equally good match. */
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
