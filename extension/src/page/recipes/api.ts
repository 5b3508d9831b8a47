import { describeControl, takesLineBreaks } from './control';
import { findControl, hasMatch } from './find';
import { pageStatus } from './page-status';
import { awaitPress, pageMessages, stopAwaitingPress } from './person-press';
import { siteFacts } from './site-facts';
import { pointOf, spotOf } from './spots';

/** The page calls that the worker uses to record and run recipes. */
export const recipesApi = {
  awaitPress,
  describeControl,
  findControl,
  hasMatch,
  pageMessages,
  pointOf,
  siteFacts,
  spotOf,
  pageStatus,
  stopAwaitingPress,
  takesLineBreaks,
};
