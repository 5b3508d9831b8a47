import { CommandError } from '../../protocol/failure';
import type { ExtractionCalls } from '../../protocol/page-calls/extraction';
import { elementOf } from '../refs';
import { collectionAt, findCollectionAgain, findCollections, rootOf } from './candidates';
import { findNext, markNext } from './next-control';
import { restoreScroll } from './panes';
import { Scan } from './scan';
import { statusOf } from './surroundings';

let scan: Scan | undefined;

function currentScan(): Scan {
  if (!scan) throw new CommandError('internal_error', 'No extraction has begun in this document.');
  return scan;
}

/** The page calls that read a table, grid or list. */
export const extractionApi: ExtractionCalls = {
  findCollections,
  findCollectionAgain,
  beginScan({ ref, items }, start) {
    scan = new Scan(collectionAt({ root: elementOf(ref), items }, start.fieldKinds), start);
  },
  scanRows: (limit) => currentScan().take(limit),
  scrollPastRows: () => currentScan().scrollPastRows(),
  restoreScroll() {
    scan = undefined;
    restoreScroll();
  },
  async collectionStatus(mark, afterMs) {
    if (afterMs > 0) await new Promise((resolve) => setTimeout(resolve, afterMs));
    const root = rootOf(mark);
    return root && statusOf(collectionAt({ root, items: mark.items }));
  },
  markNext,
  findNext,
};
