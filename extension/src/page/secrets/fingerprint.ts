import { isTextField } from './controls';

/** Tells an edited field again in a later document of its origin, when a form comes back with its value. */
export function fingerprintOf(field: Element): string | undefined {
  const isText = field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && isTextField(field));
  if (!isText && !(field instanceof HTMLSelectElement)) return undefined;
  const name = field.name || field.id;
  return name && field.value ? `${location.origin} ${name}=${field.value}`.slice(0, 500) : undefined;
}
