import { nextCalendarStep } from './calendar';
import { copySelection, isReadWhole } from './editor-text';
import { wasInputConsumed, wasInputReordered } from './input-consumed';
import { awaitPasted, insertLines, pasteInto } from './insert';
import { setNative } from './native-inputs';
import { describeOptions, isLeftOpen, readList, searchList } from './options';
import { planFill, reactsToFill } from './plan';
import { recordShownElements } from './popups';
import { setOneStepAway } from './range';
import { checkEach, firstMismatch, readBack } from './read-back';
import {
  beginChoosing,
  chipLabels,
  keepsFreeText,
  openerOf,
  recordChoice,
  showsAnOption,
  unwantedChoice,
} from './selected-options';
import { beginSliding, sliderState } from './slider';
import { planSubmit, readSubmission } from './submit';
import { expectEscape, hasCompletion, highlightedSuggestion } from './suggestions';
import { toggleState } from './toggles';
import { beginTyping, hasFocus, keepsKeys, leaveField, remainingLength } from './typing';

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
  firstMismatch,
  hasCompletion,
  hasFocus,
  insertLines,
  isLeftOpen,
  isReadWhole,
  keepsFreeText,
  keepsKeys,
  leaveField,
  remainingLength,
  describeOptions,
  nextCalendarStep,
  readList,
  recordChoice,
  recordShownElements,
  openerOf,
  pasteInto,
  planFill,
  planSubmit,
  reactsToFill,
  readBack,
  highlightedSuggestion,
  searchList,
  setNative,
  setOneStepAway,
  showsAnOption,
  sliderState,
  unwantedChoice,
  readSubmission,
  toggleState,
  wasInputReordered,
  wasInputConsumed,
};
