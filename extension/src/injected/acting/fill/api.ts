import { findDay } from './calendar';
import { setNative } from './native';
import { findOption, isExpanded, strayOptions } from './options';
import { planFill } from './plan';
import { firstUnset, readBack } from './read-back';
import { sliderState } from './slider';
import { planSubmit } from './submit';
import { beginTyping, leftToClear, pasteInto } from './typing';

export const fillApi = {
  beginTyping,
  findDay,
  findOption,
  firstUnset,
  isExpanded,
  leftToClear,
  pasteInto,
  planFill,
  planSubmit,
  readBack,
  setNative,
  sliderState,
  strayOptions,
};
