// A page that draws its form anew puts another element in a field's place.
import { CommandError } from '../../../protocol/failure';
import { nameOf } from '../../reading/names';
import { roleOf } from '../../reading/roles';
import { elementOf } from '../../refs';
import { whileWatching } from '../action-watch';

const searches = new Map<string, () => Element | undefined>();

/** Notes, for the rest of the action, how to know the replacement of a field. */
export function expectHeir(ref: string): void {
  const field = elementOf(ref);
  const root = field.getRootNode() as Document | ShadowRoot;
  const namesakes = () => [...root.querySelectorAll(CSS.escape(field.localName))];
  const earlier = new Set(namesakes());
  const marks = MARKS.map((markOf) => ({ markOf, mark: markOf(field) })).filter(({ mark }) => mark !== undefined);
  const role = roleOf(field);
  searches.set(ref, () => {
    const fresh = namesakes().filter((each) => !earlier.has(each) && each.isConnected && roleOf(each) === role);
    const alike = marks.map(({ markOf, mark }) => fresh.filter((each) => markOf(each) === mark));
    return alike.find((each) => each.length === 1)?.[0];
  });
  whileWatching().addEventListener('abort', () => searches.delete(ref));
}

/** What tells a field from others, the surest first. A label counts only where there is no name. */
const MARKS: ((field: Element) => string | undefined)[] = [
  (field) => field.id || undefined,
  (field) => {
    const share = field.matches('[type=radio], [type=checkbox]') ? field.getAttribute('value') : '';
    return `${field.getAttribute('name') || nameOf(field)} ${share}`;
  },
];

/** A field, or else the one new element in its root that is like it. */
export function fieldOrHeir(ref: string): Element | undefined {
  try {
    return elementOf(ref);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return searches.get(ref)?.();
  }
}
