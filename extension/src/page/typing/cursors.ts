import { withLineFeeds } from '../../common/fill/compare';
import type { Cursor, Move } from './types';

const IS_MAC = /Mac/.test(navigator.userAgent);

const key = (name: string, keyCode: number, held?: KeyboardEventInit) => ({ key: name, code: name, keyCode, ...held });

const KEYS: Record<Move, KeyboardEventInit> = {
  start: IS_MAC ? key('ArrowUp', 38, { metaKey: true }) : key('Home', 36, { ctrlKey: true }),
  end: IS_MAC ? key('ArrowDown', 40, { metaKey: true }) : key('End', 35, { ctrlKey: true }),
  up: key('ArrowUp', 38),
  down: key('ArrowDown', 40),
  pageUp: key('PageUp', 33),
  pageDown: key('PageDown', 34),
  back: key('ArrowLeft', 37),
  forward: key('ArrowRight', 39),
};

/**
 * For a Monaco that is bundled into a page, which leaves no way to its API. It handles a script's key and copy events
 * at once, and the system's clipboard is not involved.
 */
export function monacoCursor(input: Element): Cursor {
  const init = { bubbles: true, cancelable: true, composed: true };
  return {
    selectedText() {
      const clipboardData = new DataTransfer();
      input.dispatchEvent(new ClipboardEvent('copy', { ...init, clipboardData }));
      // With nothing selected, Monaco copies the caret's line.
      const isEmpty = clipboardData.getData('vscode-editor-data').includes('"isFromEmptySelection":true');
      return isEmpty ? '' : withLineFeeds(clipboardData.getData('text/plain'));
    },
    move: (to, shiftKey) => void input.dispatchEvent(new KeyboardEvent('keydown', { ...init, ...KEYS[to], shiftKey })),
  };
}

/** For the focused input, which has one line. The document's selection reaches into it. */
export const inputCursor: Cursor = {
  selectedText: () => getSelection()?.toString() ?? '',
  move(to, extendsSelection) {
    const direction = to === 'start' || to === 'back' ? 'backward' : 'forward';
    const unit = to === 'back' || to === 'forward' ? 'character' : 'documentboundary';
    getSelection()?.modify(extendsSelection ? 'extend' : 'move', direction, unit);
  },
};
