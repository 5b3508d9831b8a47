/** A cross-origin frame of a background tab may get one animation frame a second. */
const FRAME_LIMIT_MS = 40;
const MICROTASK_TURNS = 100;

/** Resolves after the next frame has been drawn, or would have been. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const limit = setTimeout(resolve, FRAME_LIMIT_MS);
    requestAnimationFrame(() => {
      clearTimeout(limit);
      // Observers of size and intersection run after the frame's callbacks.
      setTimeout(resolve);
    });
  });
}

/** Resolves after the promises that a handler has just chained. A task would do too, but may wait for a frame. */
export async function afterMicrotasks(): Promise<void> {
  for (let turn = 0; turn < MICROTASK_TURNS; turn++) await undefined;
}

/** Looks once a frame until `look` finds something or the time is up. */
export async function firstFound<T>(look: () => T | undefined, withinMs: number): Promise<T | undefined> {
  const until = performance.now() + withinMs;
  let found = look();
  while (!found && performance.now() < until) {
    await nextFrame();
    found = look();
  }
  return found;
}

const SHAPING =
  /^(opacity|visibility|transform|translate|scale|top|left|right|bottom|inset|margin|(max)?(height|width))/i;

/** The time that is left of an animation that moves, shows or hides its element. Others have none. */
export function shapingMsLeft(animation: Animation): number {
  const { effect } = animation;
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return 0;
  if (!effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => SHAPING.test(name)))) return 0;
  const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
  return Number.isFinite(left) ? left : 0;
}
