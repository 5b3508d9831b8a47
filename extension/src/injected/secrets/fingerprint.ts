import { SHORTEST_ECHO } from '../../secrets/echoes';
import { isTextField } from './controls';

/**
 * Tells an edited field again in a later document of its origin, when a form comes back with an error or through
 * the history. Only for what the search for echoes would miss: a short text, or the choice in a select.
 */
export function fingerprintOf(field: Element): string | undefined {
  const isShort = field instanceof HTMLInputElement && isTextField(field) && field.value.length < SHORTEST_ECHO;
  if (!isShort && !(field instanceof HTMLSelectElement)) return undefined;
  const name = field.name || field.id;
  return name && field.value ? `${location.origin} ${name}=${field.value}`.slice(0, 500) : undefined;
}
