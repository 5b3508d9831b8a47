import { echoesIn } from '../../common/secrets/echoes';
import type { Reviewed, RunStep } from '../../protocol/wire';
import type { Page } from '../policy/pages';
import { runProgressOf } from '../state/recipe-runs';
import { hiddenAt } from '../state/vault';
import { currentUrl } from '../windows/page-summary';
import { loadIsClean } from './typed-values';

/** Whether the step looks for words that are masked at this URL. Its inputs do not count: they could be guesses. */
export async function looksForMasked(
  { locators, traits, url, value, second }: RunStep,
  pageUrl: string,
): Promise<boolean> {
  const texts = [...locators, traits?.name, traits?.href, url, value, ...(second?.locators ?? [])];
  return echoesIn(texts.join('\n'), await hiddenAt(pageUrl)).length > 0;
}

/** Adds the flags that keep the relay from counting masked text as a recipe's failure, or storing a typed value. */
export async function withMasking(page: Page, reviewed: Reviewed, locator = ''): Promise<Reviewed> {
  const [url, isClean] = await Promise.all([currentUrl(page), loadIsClean()]);
  const masked = runProgressOf(page)?.masked === true || echoesIn(locator, await hiddenAt(url)).length > 0;
  return { ...reviewed, masked, typedInUrl: !isClean(url.replace(/^https?:\/\/[^/]*/, '')) };
}
