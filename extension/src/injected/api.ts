import { actingApi } from './acting/api';
import { recipesApi } from './recipes/api';
import { seeingApi } from './seeing/api';

/** What the worker can call in a document, through `PageDocument.call`. */
export const api = { ...seeingApi, ...actingApi, ...recipesApi };

export type Api = typeof api;
