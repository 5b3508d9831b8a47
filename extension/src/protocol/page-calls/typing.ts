export type TypingCalls = Record<never, never>;
