// Functions that reach the engine in a document. Chrome sends each as text, so each must be self-contained.

export function callEngine(
  requests: string[],
  refPrefix: string | null,
  noEngine: string,
): Promise<string[]> | string[] {
  const engine = globalThis.batonEngine;
  if (engine && refPrefix) engine.refPrefix ??= refPrefix;
  return engine?.refPrefix ? engine.answerAll(requests) : requests.map(() => noEngine);
}

export const endWatch = (channel: string) => globalThis.batonActing?.endWatch(channel);

export const stopAllWatches = () => globalThis.batonActing?.stopAll();

export const takeLinkName = () => globalThis.batonActing?.takeLinkName();

export const removeStepOutline = () => globalThis.batonOutline?.cancel();
