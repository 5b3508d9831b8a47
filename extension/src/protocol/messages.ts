import * as v from 'valibot';

/** The message by which a watcher asks for the frames of its tab to be watched too. */
export const NEW_FRAME = 'new_frame';

/**
 * Where a value is masked outside its own field: a secret on every site, a private value on the sites of its hold, and
 * an ordinary value nowhere. No class is ever stored in a recipe.
 */
export const VALUE_CLASSES = ['secret', 'private', 'ordinary'] as const;

const Entry = v.object({
  id: v.string(),
  class: v.picklist(VALUE_CLASSES),
  values: v.array(v.string()),
  fingerprint: v.optional(v.string()),
  /** When a `prompt()` was answered. One from before the hold was answered by an agent. */
  answeredAt: v.optional(v.number()),
});

/** What the watcher in a held page sends. */
export const Report = v.object({ type: v.literal('entered'), entries: v.array(Entry) });
export type Report = v.InferOutput<typeof Report>;

export const OpenerMessage = v.object({ opener: v.string(), tabId: v.optional(v.number()) });

/** From ui/opener: first without a tab, to ask whether it may open one, and then with it. */
export type OpenerMessage = v.InferOutput<typeof OpenerMessage>;
