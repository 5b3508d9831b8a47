// Waiting for frames and animations.

/** A cross-origin frame of a background tab may get one animation frame a second. */
const FRAME_TIMEOUT_MS = 40;

/** Resolves after the next frame has been drawn, or would have been. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const limit = setTimeout(resolve, FRAME_TIMEOUT_MS);
    requestAnimationFrame(() => {
      clearTimeout(limit);
      // Observers of size and intersection run after the frame's callbacks.
      setTimeout(resolve);
    });
  });
}

/** Calls `check` once a frame until it returns a truthy value or the timeout passes. */
export async function pollEachFrame<T>(check: () => T | undefined, timeoutMs: number): Promise<T | undefined> {
  const until = performance.now() + timeoutMs;
  let found = check();
  while (!found && performance.now() < until) {
    await nextFrame();
    found = check();
  }
  return found;
}

const MOTION_PROPERTY =
  /^(opacity|visibility|transform|translate|scale|top|left|right|bottom|inset|margin|(max)?(height|width))/i;

/** The remaining time of a finite animation that moves, shows or hides its element. Zero for any other animation. */
export function motionMsLeft(animation: Animation): number {
  const { effect } = animation;
  if (animation.playState !== 'running' || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return 0;
  if (!effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOTION_PROPERTY.test(name)))) return 0;
  const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
  return Number.isFinite(left) ? left : 0;
}
