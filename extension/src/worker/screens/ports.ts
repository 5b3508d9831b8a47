import type { FromScreen, Requests, Screen, ToScreen, Views } from '../../protocol/screens';
import { arrangementOf, markBannerRunning } from '../state/banners';
import { awaitWrites } from '../state/stored';
import { addDeviceView, showNewInvitation } from './add-device';
import { bannerView, onBannerRequest } from './banner';
import { consentView, onConsentRequest } from './consent';
import { onPairRequest } from './pair';
import { onPopupRequest, popupView } from './popup';
import { relayStatus } from './relay-link';
import { onTeachRequest, teachView } from './teach';

const refreshers = new Set<() => Promise<void>>();

/**
 * Serves one of the extension's own pages. Chrome sets the sender's URL, so a content script cannot pose as one. A web
 * page can frame `banner.html` itself, but lacks the key that the port's name must match.
 */
export function onScreenConnected(port: chrome.runtime.Port, loaded: Promise<unknown>): void {
  const url = URL.parse(port.sender?.url ?? '');
  const tabId = port.sender?.tab?.id ?? chrome.tabs.TAB_ID_NONE;
  if (!url?.href.startsWith(chrome.runtime.getURL(''))) return;
  const requestId = url.searchParams.get('request') ?? '';

  switch (url.pathname) {
    case '/popup.html':
      serve<'popup'>(port, loaded, popupView, onPopupRequest);
      break;
    case '/pair.html':
      serve<'pair'>(port, loaded, () => ({ current: relayStatus() }), onPairRequest);
      break;
    case '/consent.html':
      serve<'consent'>(
        port,
        loaded,
        () => consentView(requestId),
        (request) => onConsentRequest(request, requestId),
      );
      break;
    case '/add-device.html':
      serve<'add_device'>(
        port,
        loaded,
        () => addDeviceView(requestId),
        () => showNewInvitation(tabId),
      );
      break;
    case '/teach.html':
      serve<'teach'>(port, loaded, teachView, onTeachRequest);
      break;
    case '/banner.html':
      serve<'banner'>(
        port,
        loaded,
        () => bannerView(tabId, port.name),
        (request) => onBannerRequest(request, tabId, port.name),
      );
      trackBanner(port, tabId, loaded);
      break;
  }
}

export function refreshScreens(): void {
  for (const refresh of refreshers) void refresh();
}

function trackBanner(port: chrome.runtime.Port, tabId: number, loaded: Promise<unknown>): void {
  const running = loaded.then(() => (arrangementOf(tabId, port.name) ? markBannerRunning(tabId) : undefined));
  port.onDisconnect.addListener(() => void running.then((markStopped) => markStopped?.()));
}

function serve<S extends Screen>(
  port: chrome.runtime.Port,
  loaded: Promise<unknown>,
  viewOf: () => Views[S] | Promise<Views[S]>,
  handle: (request: Requests[S]) => unknown,
): void {
  let shown = '';
  const post = (message: ToScreen<S>) => refreshers.has(refresh) && port.postMessage(message);
  // A page shows only what is stored, so a Done that it confirms survives whatever happens next.
  const refresh = async () => {
    await loaded;
    await awaitWrites();
    const view = await viewOf();
    if (JSON.stringify(view) === shown) return;
    shown = JSON.stringify(view);
    post({ view });
  };

  refreshers.add(refresh);
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    refreshers.delete(refresh);
  });
  port.onMessage.addListener(async ({ id, request }: FromScreen<S>) => {
    try {
      await loaded;
      await handle(request);
      await refresh();
      post({ answered: id });
    } catch (error) {
      post({ answered: id, error: error instanceof Error ? error.message : String(error) });
    }
  });
  void refresh();
}
