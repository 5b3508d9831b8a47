import type { Api } from '../protocol/page-calls/api';
import { actingApi } from './actions/api';
import { seeingApi } from './reading/api';
import { recipesApi } from './recipes/api';
import { guardInputs } from './ref-checks/guard-inputs';

/** What the worker can call in a document, through `PageDocument.call`. */
export const api: Api = { ...seeingApi, ...actingApi, ...guardInputs(actingApi), ...recipesApi };
