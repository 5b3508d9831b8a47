import { standingOf } from '../refs';
import { boxOf, cover, dropCovers, uncover } from './covers';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { match } from './match';
import { heading, outline } from './outline';
import { showsText } from './text';

export const seeingApi = {
  boxOf,
  cover,
  dropCovers,
  heading,
  markdown,
  match,
  outline,
  showsText,
  standingOf,
  surveyIframes,
  uncover,
};
