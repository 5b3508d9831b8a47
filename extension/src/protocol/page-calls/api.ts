import type { ActionCalls } from './actions';
import type { FillCalls } from './fill';
import type { ReadingCalls } from './reading';
import type { RecipeCalls } from './recipes';

/** What the worker can call in a document, through `PageDocument.call`. `page/api.ts` implements it. */
export type Api = ReadingCalls & ActionCalls & FillCalls & RecipeCalls;
