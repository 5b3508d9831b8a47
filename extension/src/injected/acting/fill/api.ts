import { lookAtCalendar } from './calendar';
import { beginChoosing, noteChoice, openerOf, strayChoice } from './chosen';
import { setNative } from './native';
import { isLeftOpen, listed, lookAtList, searchList } from './options';
import { planFill } from './plan';
import { noteWhatIsShown } from './popups';
import { firstUnset, isGone, readBack } from './read-back';
import { sliderState } from './slider';
import { planSubmit, wasSubmitted } from './submit';
import { beginTyping, hasFocus, holdsText, keepsKeys, leaveField, leftToClear, pasteInto } from './typing';
import { wasJumbled, wasTakenUp } from './uptake';

export const fillApi = {
  beginChoosing,
  beginTyping,
  firstUnset,
  hasFocus,
  holdsText,
  isGone,
  isLeftOpen,
  keepsKeys,
  leaveField,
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
  wasSubmitted,
  wasJumbled,
  wasTakenUp,
};
