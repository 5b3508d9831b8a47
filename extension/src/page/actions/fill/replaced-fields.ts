// Finds a field again after the page has re-rendered its form and replaced the field's element.
import { CommandError } from '../../../protocol/failure';
import { nameOf } from '../../reading/names';
import { roleOf } from '../../reading/roles';
import { elementOf } from '../../refs';
import { actionSignal } from '../action-watch';

const findersByRef = new Map<string, () => Element | undefined>();

/** Remembers, for the rest of the action, how to recognise the field's replacement. */
export function trackReplacement(ref: string): void {
  const field = elementOf(ref);
  const root = field.getRootNode() as Document | ShadowRoot;
  const sameTagElements = () => [...root.querySelectorAll(CSS.escape(field.localName))];
  const earlier = new Set(sameTagElements());
  const keys = KEY_READERS.map((keyOf) => ({ keyOf, key: keyOf(field) })).filter(({ key }) => key !== undefined);
  const role = roleOf(field);
  findersByRef.set(ref, () => {
    const fresh = sameTagElements().filter((each) => !earlier.has(each) && each.isConnected && roleOf(each) === role);
    const alike = keys.map(({ keyOf, key }) => fresh.filter((each) => keyOf(each) === key));
    return alike.find((each) => each.length === 1)?.[0];
  });
  actionSignal().addEventListener('abort', () => findersByRef.delete(ref));
}

/** Keys that identify a field, the most reliable first. The label is used only if there is no `name` attribute. */
const KEY_READERS: ((field: Element) => string | undefined)[] = [
  (field) => field.id || undefined,
  (field) => {
    const toggleValue = field.matches('[type=radio], [type=checkbox]') ? field.getAttribute('value') : '';
    return `${field.getAttribute('name') || nameOf(field)} ${toggleValue}`;
  },
];

/** The field, or else the single new element in its root that matches it. */
export function fieldOrReplacement(ref: string): Element | undefined {
  try {
    return elementOf(ref);
  } catch (error) {
    if (!(error instanceof CommandError)) throw error;
    return findersByRef.get(ref)?.();
  }
}
