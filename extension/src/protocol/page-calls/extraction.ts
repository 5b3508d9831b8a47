export type ExtractionCalls = Record<never, never>;
