import type { Api } from '../protocol/page-calls/api';
import { actionsApi } from './actions/api';
import { extractionApi } from './extraction/api';
import { readingApi } from './reading/api';
import { recipesApi } from './recipes/api';
import { guardInputs } from './ref-checks/guard-inputs';
import { typingApi } from './typing/api';

/** Every call that the worker can make into a document, through `PageDocument.call`. */
export const api: Api = {
  ...readingApi,
  ...actionsApi,
  ...guardInputs(actionsApi),
  ...typingApi,
  ...extractionApi,
  ...recipesApi,
};
