import { lookAtCalendar } from './calendar';
import { beginChoosing, noteChoice, openerOf, strayChoice } from './chosen';
import { setNative } from './native';
import { isLeftOpen, listed, lookAtList, searchList } from './options';
import { planFill } from './plan';
import { noteWhatIsShown } from './popups';
import { firstUnset, readBack } from './read-back';
import { sliderState } from './slider';
import { planSubmit } from './submit';
import { beginTyping, hasFocus, leftToClear, pasteInto } from './typing';

export const fillApi = {
  beginChoosing,
  beginTyping,
  firstUnset,
  hasFocus,
  isLeftOpen,
  leftToClear,
  listed,
  lookAtCalendar,
  lookAtList,
  noteChoice,
  noteWhatIsShown,
  openerOf,
  pasteInto,
  planFill,
  planSubmit,
  readBack,
  searchList,
  setNative,
  sliderState,
  strayChoice,
};
