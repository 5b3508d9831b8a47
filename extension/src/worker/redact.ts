import { maskText, maskUrl } from '../secrets/mask';

/** Fields that Baton made itself. Masking could only corrupt them. */
const OWN_FIELDS = /^(.*Id|base64|code|holder|link|mediaType|needsPerson|nextCursor|prompt|type)$/;

/**
 * The last net before an answer leaves the browser. Pages mask their own text first, since only they
 * can do it before cutting or searching it. Any field that is not listed as Baton's own is masked.
 */
export function redact<T>(answer: T, secrets: string[]): T {
  const visit = (value: unknown, field: string): unknown => {
    if (OWN_FIELDS.test(field)) return value;
    if (typeof value === 'string') return (field === 'url' ? maskUrl : maskText)(value, secrets);
    if (Array.isArray(value)) return value.map((item) => visit(item, field));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  return visit(answer, '') as T;
}
