import { nthPrefix } from '../../common/ref-prefix';
import { awaitWrites, Stored } from '../state/stored';

/** How many prefixes one storage write reserves. Those left over when the worker stops are never used. */
const PREFIXES_PER_WRITE = 8;

const reserved = new Stored('local', 'refPrefixes', 0);

let issuing: Promise<unknown> = Promise.resolve();
let [next, end] = [0, 0];

/** A prefix that no document of this profile has had. The count is stored before the prefix is used. */
export function newRefPrefix(): Promise<string> {
  const issued = issuing.then(async () => {
    if (next === end) {
      const count = reserved.value;
      reserved.set(count + PREFIXES_PER_WRITE);
      await awaitWrites();
      [next, end] = [count, count + PREFIXES_PER_WRITE];
    }
    return nthPrefix(next++);
  });
  issuing = issued.catch(() => undefined);
  return issued;
}
