import { overlaps } from '../../common/box';
import { viewportBox } from '../reading/visibility';
import type { Watch } from './action-watch';
import { isStillSet } from './busy-marks';

// Detects loading spinners that an action started. An attribute that says "busy" counts as one.

const SHOWN = { opacityProperty: true, visibilityProperty: true };
/** A rotation of about a full turn or more. An icon that only wiggles rotates far less. */
const FULL_TURN = /\b(3[5-9]\d|[4-9]\d\d)(\.\d+)?deg|\b[1-9]turn/;

/** The age of the oldest spinner that has appeared since the watch began, and is still in view. */
export function newSpinnerMs({ roots, earlierAnimations, busyMarks }: Watch): number | undefined {
  const ages = [...roots]
    .flatMap((root) => root.getAnimations())
    .filter((animation) => !earlierAnimations.has(animation) && isSpinner(animation))
    .map((animation) => Number(animation.currentTime));
  for (const mark of busyMarks) {
    if (isStillSet(mark) && mark.element.checkVisibility()) ages.push(performance.now() - mark.setAt);
  }
  return ages.length > 0 ? Math.max(...ages) : undefined;
}

function isSpinner({ effect, playState }: Animation): boolean {
  if (playState !== 'running' || !(effect instanceof KeyframeEffect)) return false;
  if (effect.getTiming().iterations !== Infinity || !effect.target?.checkVisibility(SHOWN)) return false;
  const inView = overlaps(effect.target.getBoundingClientRect(), viewportBox());
  return inView && effect.getKeyframes().some(({ rotate, transform }) => FULL_TURN.test(`${rotate} ${transform}`));
}
