/** A dialog that blocks a tab. `url` is that of the frame that raised it. */
export interface OpenDialog {
  type: string;
  message: string;
  url: string;
  topUrl: string;
  defaultPrompt?: string;
}

/** The guard asks this with `confirm` in place of Chrome's leave-page prompt. A person who takes over reads it. */
export const LEAVE_QUESTION = 'Leave this page? What was entered here may be lost.';

/** Builds an OpenDialog, and presents the prompt guard's leave question as a `beforeunload` dialog. */
export function dialogOf(opening: Omit<OpenDialog, 'topUrl'>, topUrl = opening.url): OpenDialog {
  const isLeavePrompt = opening.type === 'confirm' && opening.message === LEAVE_QUESTION;
  return { ...opening, topUrl, ...(isLeavePrompt && { type: 'beforeunload', message: '' }) };
}

const keyOf = (tabId: number) => `dialog:${tabId}`;

/** Chrome announces a dialog once, and it can outlive the worker that heard of it. */
export function storeDialog(tabId: number, dialog: OpenDialog | undefined): void {
  const key = keyOf(tabId);
  void (dialog ? chrome.storage.session.set({ [key]: dialog }) : chrome.storage.session.remove(key));
}

export async function recallDialog(tabId: number): Promise<OpenDialog | undefined> {
  const key = keyOf(tabId);
  return (await chrome.storage.session.get<Record<string, OpenDialog>>(key))[key];
}
