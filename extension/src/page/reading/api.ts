import { standingOf } from '../refs';
import { boxOf, paneWithMore } from './extent';
import { findText, lineIfVisible, refsWithin } from './find-text';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { match } from './match';
import { heading, outline } from './outline';
import { cover, dropCovers, uncover } from './screenshot-covers';

export const seeingApi = {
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
