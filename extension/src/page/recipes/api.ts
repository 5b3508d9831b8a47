import { describeControl } from './control';
import { findControl, hasMatch } from './find';
import { standing } from './page-status';
import { awaitPress, stopAwaitingPress } from './person-press';
import { siteFacts } from './site-facts';

/** What the worker can do in a document in order to learn and run recipes. */
export const recipesApi = {
  awaitPress,
  describeControl,
  findControl,
  hasMatch,
  siteFacts,
  standing,
  stopAwaitingPress,
};
