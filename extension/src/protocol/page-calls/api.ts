import type { ActionCalls } from './actions';
import type { ExtractionCalls } from './extraction';
import type { FillCalls } from './fill';
import type { ReadingCalls } from './reading';
import type { RecipeCalls } from './recipes';
import type { TypingCalls } from './typing';

/** What the worker can call in a document, through `PageDocument.call`. `page/api.ts` implements it. */
export type Api = ReadingCalls & ActionCalls & FillCalls & TypingCalls & ExtractionCalls & RecipeCalls;
