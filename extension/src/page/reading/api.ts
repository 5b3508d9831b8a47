import { standingOf } from '../refs';
import { findText, lineIfVisible, refsWithin } from './find-text';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { match } from './match';
import { heading, outline } from './outline';
import { cover, dropCovers, uncover } from './screenshot-covers';
import { boxOf, paneWithMore } from './screenshot-extent';

// The page calls that the worker uses to read a document.

export const readingApi = {
  boxOf,
  cover,
  dropCovers,
  heading,
  markdown,
  match,
  outline,
  paneWithMore,
  ...{ findText, lineIfVisible, refsWithin },
  standingOf,
  surveyIframes,
  uncover,
};
