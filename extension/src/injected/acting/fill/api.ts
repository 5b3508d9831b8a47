import { lookAtCalendar } from './calendar';
import { beginChoosing, noteChoice, openerOf, showsAnOption, strayChoice } from './chosen';
import { setNative } from './native';
import { isLeftOpen, listed, lookAtList, searchList } from './options';
import { planFill } from './plan';
import { noteWhatIsShown } from './popups';
import { firstUnset, readBack } from './read-back';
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
  showsAnOption,
  sliderState,
  strayChoice,
  wasSubmitted,
  wasJumbled,
  wasTakenUp,
};
