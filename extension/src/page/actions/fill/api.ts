import { lookAtCalendar } from './calendar';
import { copySelection, isReadWhole } from './editor-text';
import { wasJumbled, wasTakenUp } from './input-consumed';
import { awaitPasted, insertLines, pasteInto } from './insert';
import { setNative } from './native-inputs';
import { isLeftOpen, listed, lookAtList, searchList } from './options';
import { planFill } from './plan';
import { noteWhatIsShown } from './popups';
import { setOneStepAway } from './range';
import { checkEach, firstUnset, readBack } from './read-back';
import {
  beginChoosing,
  chipLabels,
  keepsFreeText,
  noteChoice,
  openerOf,
  showsAnOption,
  strayChoice,
} from './selected-options';
import { beginSliding, sliderState } from './slider';
import { planSubmit, submission } from './submit';
import { expectEscape, hasCompletion, rivalSuggestion } from './suggestions';
import { toggleState } from './toggles';
import { beginTyping, hasFocus, keepsKeys, leaveField, leftToClear } from './typing';

// The page calls that the worker uses to fill fields.

export const fillApi = {
  awaitPasted,
  beginChoosing,
  chipLabels,
  beginSliding,
  beginTyping,
  checkEach,
  copySelection,
  expectEscape,
  firstUnset,
  hasCompletion,
  hasFocus,
  insertLines,
  isLeftOpen,
  isReadWhole,
  keepsFreeText,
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
  rivalSuggestion,
  searchList,
  setNative,
  setOneStepAway,
  showsAnOption,
  sliderState,
  strayChoice,
  submission,
  toggleState,
  wasJumbled,
  wasTakenUp,
};
