import { isTextField } from './controls';

/** Identifies an edited field by origin, name and value, so that it is recognised when a later page shows it again. */
export function fingerprintOf(field: Element): string | undefined {
  const isText = field instanceof HTMLTextAreaElement || (field instanceof HTMLInputElement && isTextField(field));
  if (!isText && !(field instanceof HTMLSelectElement)) return undefined;
  const name = field.name || field.id;
  return name && field.value ? `${location.origin} ${name}=${field.value}`.slice(0, 500) : undefined;
}
