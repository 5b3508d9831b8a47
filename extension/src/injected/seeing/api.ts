import { standingOf } from '../refs';
import { boxOf, cover, uncover } from './covers';
import { iframesShowing } from './iframes';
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
  iframesShowing,
  match,
  noticeSecrets,
  outline,
  showsText,
  standingOf,
};
