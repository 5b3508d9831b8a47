import type { Wall } from '../../protocol/wire';
import { deepQuery } from '../secrets/controls';
import { secretKindOf } from '../secrets/fields';

/** What this document wants that only the person can give, if that is what the document is for. */
export function wallOf(): Wall | undefined {
  const kinds = deepQuery(document, 'input')
    .filter((field) => field.checkVisibility())
    .map(secretKindOf);
  if (kinds.includes('one_time_code')) return 'otp';
  return kinds.filter((kind) => kind === 'password').length === 1 ? 'login' : undefined;
}
