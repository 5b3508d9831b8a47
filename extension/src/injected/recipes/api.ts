import { refOf } from '../refs';
import { isVisible } from '../seeing/visibility';
import { wallOf } from '../walls/wall';
import { describeControl } from './control';
import { siteFacts } from './facts';
import { findControl, hasMatch } from './find';
import { awaitPress, stopAwaitingPress } from './witness';

/** What the worker can do in a document in order to learn and run recipes. */
export const recipesApi = {
  awaitPress,
  describeControl,
  findControl,
  hasMatch,
  siteFacts,
  standing,
  stopAwaitingPress,
};

/** The document's HTTP status, its wall, and the ref of its main part. */
function standing() {
  const [load] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const main = [...document.querySelectorAll('main, [role=main]')].find(isVisible);
  return { status: load?.responseStatus ?? 0, wall: wallOf(), main: main && refOf(main) };
}
