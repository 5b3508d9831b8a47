import { maskText, maskUrl } from '../../common/secrets/mask';
import type { Masked } from '../../protocol/page-calls/envelope';

/** Fields that Baton made itself. Masking could only corrupt them. */
const OWN_FIELDS = /^(.*Id|base64|code|holder|link|mediaType|needsPerson|nextCursor|prompt|role|tag|type)$/;
/** Such as "link" and "ref", which Baton's own wording of a snapshot is made of. */
const SHORT_WORD = /^[a-z]{1,5}$/;

/**
 * The last net before an answer leaves the browser. Pages mask their own text first, since only they
 * can do it before cutting or searching it. Any field that is not listed as Baton's own is masked.
 *
 * @param pageUrl where the call's page is. A part of the answer that has a `url` is masked as of that site too.
 */
export function redact<T>(answer: T, maskedAt: (...urls: string[]) => Masked, pageUrl = ''): T {
  const valuesAt = (url: string) => Object.values(maskedAt(pageUrl, url)).flat();
  const access = (value: unknown, field: string, values: string[]): unknown => {
    if (OWN_FIELDS.test(field)) return value;
    if (typeof value === 'string') {
      if (field === 'url') return maskUrl(value, values);
      return maskText(value, field === 'snapshot' ? values.filter((each) => !SHORT_WORD.test(each)) : values);
    }
    if (Array.isArray(value)) return value.map((item) => access(item, field, values));
    if (typeof value !== 'object' || value === null) return value;
    const here = 'url' in value && typeof value.url === 'string' && value.url ? valuesAt(value.url) : values;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, access(item, name, here)]));
  };
  return access(answer, '', valuesAt('')) as T;
}
