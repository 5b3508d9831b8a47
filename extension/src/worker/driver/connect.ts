import { removeExtensionFrames } from '../../page/serialized/frames';
import { CommandError } from '../../protocol/failure';

const FRAME_REMOVAL_TIMEOUT_MS = 3000;

/** Attaches the debugger, or takes over the attachment of a previous worker. */
export async function connect(tabId: number, signal: AbortSignal): Promise<'attached' | 'inherited'> {
  const giveUpAt = performance.now() + FRAME_REMOVAL_TIMEOUT_MS;
  for (;;) {
    signal.throwIfAborted();
    try {
      await chrome.debugger.attach({ tabId }, '1.3');
      return 'attached';
    } catch (error) {
      const cause = error instanceof Error ? error.message : String(error);
      if (/already attached/i.test(cause)) return 'inherited';
      if (!/different extension/i.test(cause) || performance.now() > giveUpAt) throw attachError(cause);
      signal.throwIfAborted();
      await chrome.scripting
        .executeScript({ target: { tabId, allFrames: true }, func: removeExtensionFrames, injectImmediately: true })
        .catch(() => {});
    }
  }
}

/** Converts Chrome's attach error to a CommandError. */
function attachError(cause: string): CommandError {
  if (/No tab with|No target with/i.test(cause)) return new CommandError('page_closed', 'The tab has been closed.');
  if (/policy|restricted|blocked|Cannot attach to this target/i.test(cause)) {
    return new CommandError(
      'blocked_by_policy',
      `The browser does not let extensions control this page (${cause}). Hand it to the person with browser_handoff.`,
    );
  }
  if (/different extension/i.test(cause)) {
    return new CommandError(
      'not_actionable',
      'Another extension keeps a frame in this page, which locks Baton out. Try again, or use browser_handoff.',
    );
  }
  // Chrome's own message would quote the URL.
  return new CommandError('url_not_allowed', 'The tab shows a page that extensions may not control. Open a new page.');
}
