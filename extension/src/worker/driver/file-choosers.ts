import { sendFileInputToEngine } from '../../page/main-world/file-chooser';
import { CDP } from './cdp';
import type { Tab } from './tab';

export interface FileChooser {
  /** Has the chooser's input fire an event named `channel`. Missing if no input opened the chooser. */
  sendInputToEngine?(channel: string): Promise<void>;
}

/** Until `signal` aborts, a file chooser goes to `onOpened` instead of the person's screen. */
export function interceptFileChoosers(tab: Tab, signal: AbortSignal, onOpened: (chooser: FileChooser) => void): void {
  const intercept = (enabled: boolean) => tab[CDP].broadcast('Page.setInterceptFileChooserDialog', { enabled });
  intercept(true);
  signal.addEventListener('abort', () => intercept(false));
  onFileChooser(tab, signal, onOpened);
}

/** Calls `onOpened` for each intercepted file chooser, until `signal` aborts. */
export function onFileChooser(tab: Tab, signal: AbortSignal, onOpened: (chooser: FileChooser) => void): void {
  const cdp = tab[CDP];
  cdp.events.listen(signal, ({ method, params, sessionId }) => {
    if (method !== 'Page.fileChooserOpened') return;
    const { backendNodeId } = params;
    const sendInputToEngine = async (channel: string) => {
      const { objectId } = (await cdp.send('DOM.resolveNode', { backendNodeId }, sessionId)).object;
      const call = { objectId, functionDeclaration: String(sendFileInputToEngine), arguments: [{ value: channel }] };
      await cdp.send('Runtime.callFunctionOn', call, sessionId);
      if (objectId) await cdp.send('Runtime.releaseObject', { objectId }, sessionId);
    };
    onOpened(backendNodeId ? { sendInputToEngine } : {});
  });
}
