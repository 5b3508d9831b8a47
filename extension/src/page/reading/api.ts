import { refStatus } from '../refs';
import { findText, lineIfVisible, refsWithin } from './find-text';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { match } from './match';
import { outline, urlAndTitle } from './outline';
import { beginPrintCovers, endPrintCovers } from './print-covers';
import { coverSecrets, dropCovers, uncoverSecrets } from './screenshot-covers';
import { boxOf, pageBox, paneWithHiddenContent } from './screenshot-extent';

// The page calls that the worker uses to read a document.

export const readingApi = {
  ...{ beginPrintCovers, endPrintCovers, pageBox },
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
