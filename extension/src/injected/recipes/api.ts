import { describeControl } from './control';
import { siteFacts } from './facts';
import { findControl, hasMatch } from './find';
import { standing } from './standing';
import { awaitPress, stopAwaitingPress } from './witness';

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
