import type { actionsApi } from '../actions/api';
import { beginInput, requireUnchangedMeaning } from './unchanged-meaning';

type Step = (ref: string, ...rest: never[]) => unknown;

/** Wraps the page calls that begin an input to an element, so that each refuses a ref whose meaning has changed. */
export function guardInputs(api: typeof actionsApi) {
  return {
    aim: withRefCheck(api.aim),
    aimAndExpectPress: withRefCheck((ref: string) => api.aimAndExpectPress(ref, () => beginsInputIfUnchanged(ref))),
    beginDrag: withRefCheck(api.beginDrag),
    fileInputOf: withRefCheck(api.fileInputOf),
    // Scrolling to an element may have made a list reuse it.
    checkPointer: withRefCheck(api.checkPointer, { isHovered: true }),
    expectPress(...args: Parameters<typeof api.expectPress>) {
      const obstacle = withRefCheck(api.expectPress, { isHovered: true })(...args);
      if (!obstacle) beginInput(args[0]);
      return obstacle;
    },
    focus: withRefCheck(api.focus, { beginsInput: true }),
    planFill: withRefCheck(api.planFill, { beginsInput: true }),
  };
}

function beginsInputIfUnchanged(ref: string): boolean {
  try {
    requireUnchangedMeaning(ref, true);
    beginInput(ref);
    return true;
  } catch {
    // The worker aims again, and then gets the error.
    return false;
  }
}

function withRefCheck<S extends Step>(step: S, { isHovered = false, beginsInput = false } = {}): S {
  const guarded: Step = (ref, ...rest) => {
    requireUnchangedMeaning(ref, isHovered);
    if (beginsInput) beginInput(ref);
    return step(ref, ...rest);
  };
  return guarded as S;
}
