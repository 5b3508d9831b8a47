import { siteOf } from '../../common/site';
import { changeRegisteredScripts } from '../driver/injections';
import { openHolds } from '../state/vault';

export const PROMPT_SCRIPT = 'prompt-answers.js';
const ID = 'prompt-answers';

let updating = Promise.resolve();
let registered: string | undefined;

/**
 * A page can call `prompt()` as it loads, before any script that is injected on its arrival. Chrome runs a registered
 * script earlier, but by site and not by tab, so this one is registered only for the sites of the present holds.
 */
export function registerPromptScript(): Promise<void> {
  updating = updating.then(update).catch(console.error);
  return updating;
}

async function update(): Promise<void> {
  const sites = (await openHolds()).flatMap(({ origins }) => origins.flatMap((origin) => siteOf(origin) ?? []));
  const matches = [...new Set(sites.map(patternOf))];
  if (registered === matches.join()) return;
  const { scripting } = chrome;
  const exists = (await scripting.getRegisteredContentScripts({ ids: [ID] })).length > 0;
  const script: chrome.scripting.RegisteredContentScript = {
    id: ID,
    js: [PROMPT_SCRIPT],
    matches,
    world: 'MAIN',
    runAt: 'document_start',
    allFrames: true,
    persistAcrossSessions: false,
  };
  await changeRegisteredScripts(async () => {
    if (matches.length > 0)
      await (exists ? scripting.updateContentScripts([script]) : scripting.registerContentScripts([script]));
    else if (exists) await scripting.unregisterContentScripts({ ids: [ID] });
  });
  registered = matches.join();
}

/** A site has a port only if it is an address or localhost. */
function patternOf(site: string): string {
  return /:\d+$/.test(site) ? `*://${site.replace(/:\d+$/, '')}/*` : `*://*.${site}/*`;
}
