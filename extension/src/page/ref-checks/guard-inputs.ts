import type { actingApi } from '../actions/api';
import { beginInput, requireAsShown } from './as-shown';

type Step = (ref: string, ...rest: never[]) => unknown;

/** The steps with which an input to a named element begins, each refusing a ref whose meaning has changed. */
export function guardInputs(api: typeof actingApi) {
  return {
    aim: checked(api.aim),
    beginDrag: checked(api.beginDrag),
    fileInputOf: checked(api.fileInputOf),
    // Scrolling to an element may have made a list reuse it.
    checkPointer: checked(api.checkPointer, { isHovered: true }),
    expectPress(...args: Parameters<typeof api.expectPress>) {
      const obstacle = checked(api.expectPress, { isHovered: true })(...args);
      if (!obstacle) beginInput(args[0]);
      return obstacle;
    },
    focus: checked(api.focus, { beginsInput: true }),
    planFill: checked(api.planFill, { beginsInput: true }),
  };
}

function checked<S extends Step>(step: S, { isHovered = false, beginsInput = false } = {}): S {
  const guarded: Step = (ref, ...rest) => {
    requireAsShown(ref, isHovered);
    if (beginsInput) beginInput(ref);
    return step(ref, ...rest);
  };
  return guarded as S;
}
