import { CommandError } from '../../protocol/failure';
import type { CollectionMark, ExtractionCalls } from '../../protocol/page-calls/extraction';
import { elementOf } from '../refs';
import { collectionAt, findCollectionAgain, findCollections, rootOf } from './candidates';
import type { Collection } from './collection';
import { findNext, findNextNumber, markNext } from './next-control';
import type { PageLinks } from './page-links';
import { restoreScroll } from './panes';
import { Scan } from './scan';
import { pageLinksOf, statusOf } from './surroundings';

let scan: Scan | undefined;

function currentScan(): Scan {
  if (!scan) throw new CommandError('internal_error', 'No extraction has begun in this document.');
  return scan;
}

function markedCollection(mark: CollectionMark): Collection | undefined {
  const root = rootOf(mark);
  return root && collectionAt({ root, items: mark.items });
}

function pageLinksAt(mark: CollectionMark): PageLinks {
  const collection = markedCollection(mark);
  return collection ? pageLinksOf(collection) : {};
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
    const collection = markedCollection(mark);
    return collection && statusOf(collection);
  },
  markNext: (ref, collection) => markNext(ref, collection.ref, () => pageLinksAt(collection)),
  findNext: (mark, collection) =>
    mark.isNumber ? findNextNumber(pageLinksAt(collection)) : findNext(mark, collection.ref),
};
