import { maskText, maskUrl } from '../../common/secrets/mask';
import type { ValuesToMask } from '../../protocol/page-calls/envelope';

/** Fields that Baton made itself. Masking could only corrupt them. */
const OWN_FIELDS = /^(.*Id|base64|code|holder|link|mediaType|needsPerson|nextCursor|prompt|role|stoppedBy|tag|type)$/;
/** Words such as "link" and "ref", which are part of the snapshot format. */
const SHORT_WORD = /^[a-z]{1,5}$/;

/**
 * Masks an answer once more before it leaves the browser. Pages mask their own text first, since that must happen
 * before the text is cut or searched. Every field outside `OWN_FIELDS` is masked.
 *
 * @param pageUrl the URL of the call's page. An object with a `url` is also masked with the values of that site.
 */
export function redact<T>(answer: T, valuesToMaskAt: (...urls: string[]) => ValuesToMask, pageUrl = ''): T {
  const valuesAt = (url: string) => Object.values(valuesToMaskAt(pageUrl, url)).flat();
  const mask = (value: unknown, field: string, values: string[]): unknown => {
    if (OWN_FIELDS.test(field)) return value;
    if (typeof value === 'string') {
      if (field === 'url') return maskUrl(value, values);
      return maskText(value, field === 'snapshot' ? values.filter((each) => !SHORT_WORD.test(each)) : values);
    }
    if (Array.isArray(value)) return value.map((item) => mask(item, field, values));
    if (typeof value !== 'object' || value === null) return value;
    const localValues = 'url' in value && typeof value.url === 'string' && value.url ? valuesAt(value.url) : values;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, mask(item, name, localValues)]));
  };
  return mask(answer, '', valuesAt('')) as T;
}
