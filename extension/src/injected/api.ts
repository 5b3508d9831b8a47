import { actingApi } from './acting/api';
import { guardInputs } from './meaning/guard-inputs';
import { recipesApi } from './recipes/api';
import { seeingApi } from './seeing/api';

/** What the worker can call in a document, through `PageDocument.call`. */
export const api = { ...seeingApi, ...actingApi, ...guardInputs(actingApi), ...recipesApi };

export type Api = typeof api;
