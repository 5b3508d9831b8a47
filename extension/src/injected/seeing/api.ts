import { standingOf } from '../refs';
import { boxOf, cover, uncover } from './covers';
import { surveyIframes } from './iframes';
import { markdown } from './markdown';
import { noticeSecrets } from './masking';
import { match } from './match';
import { heading, outline } from './outline';
import { showsText } from './text';

export const seeingApi = {
  boxOf,
  cover,
  uncover,
  markdown,
  heading,
  surveyIframes,
  match,
  noticeSecrets,
  outline,
  showsText,
  standingOf,
};
