import { refStatus } from '../refs';
import { findText, lineIfVisible, refsWithin } from './find-text';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { match } from './match';
import { outline, urlAndTitle } from './outline';
import { coverSecrets, dropCovers, uncoverSecrets } from './screenshot-covers';
import { boxOf, paneWithHiddenContent } from './screenshot-extent';

// The page calls that the worker uses to read a document.

export const readingApi = {
  boxOf,
  coverSecrets,
  dropCovers,
  urlAndTitle,
  markdown,
  match,
  outline,
  paneWithHiddenContent,
  ...{ findText, lineIfVisible, refsWithin },
  refStatus,
  surveyIframes,
  uncoverSecrets,
};
