import type { TypingCalls } from '../../protocol/page-calls/typing';
import { actionSignal } from '../actions/action-watch';
import { elementOf } from '../refs';
import { beginEdit, checkEdit } from './edit';
import { insertParagraphs } from './insert-paragraphs';
import { keysBlockedAt } from './key-guard';

/** The page calls that the worker uses to type, repeat a key and drag by position. */
export const typingApi: TypingCalls = {
  beginEdit,
  checkEdit,
  extendWatch: () => void actionSignal(),
  insertParagraphs,
  keysBlockedAt,
  originOf(ref) {
    const { x, y } = elementOf(ref).getBoundingClientRect();
    return { x, y };
  },
};
