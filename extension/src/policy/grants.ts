import { isRelayUrl } from '../relay/workspace';
import { Stored } from '../storage/stored';
import { isPrivate, siteCovers, webUrl } from './site';

export interface Grant {
  agentId: string;
  site: string;
}

/** A grant that ends when the last page that used it has closed. */
interface OnceGrant extends Grant {
  pageIds: string[];
}

/** The person's own choices. Nothing that the relay sends can widen these. */
export const permissions = new Stored('local', 'permissions', { allSites: false, paused: false });
const always = new Stored<Grant[]>('local', 'grants', []);
const once = new Stored<OnceGrant[]>('session', 'once', []);
const denied = new Stored<Grant[]>('session', 'denied', []);

export type Answer = 'once' | 'always' | 'deny';

export function isGranted(agentId: string, text: string): boolean {
  const url = webUrl(text);
  if (!url || isRelayUrl(text)) return false;
  if (permissions.value.allSites && !isPrivate(url)) return true;
  return [...always.value, ...once.value].some(covering(agentId, text));
}

export function isDenied(agentId: string, site: string): boolean {
  return denied.value.some(sameAs({ agentId, site }));
}

export function listAnswers(): (Grant & { answer: Answer })[] {
  const labelled = (grants: readonly Grant[], answer: Answer) =>
    grants.map(({ agentId, site }) => ({ agentId, site, answer }));
  return [...labelled(always.value, 'always'), ...labelled(once.value, 'once'), ...labelled(denied.value, 'deny')];
}

export function recordAnswer({ agentId, site }: Grant, answer: Answer): void {
  revoke({ agentId, site });
  if (answer === 'once') once.update((grants) => grants.push({ agentId, site, pageIds: [] }));
  else (answer === 'always' ? always : denied).update((grants) => grants.push({ agentId, site }));
}

export function revoke(grant: Grant): void {
  forgetAnswers(sameAs(grant));
}

export function forgetAnswers(unwanted: (grant: Grant) => boolean): void {
  const wanted = (grant: Grant) => !unwanted(grant);
  always.set(always.value.filter(wanted));
  once.set(once.value.filter(wanted));
  denied.set(denied.value.filter(wanted));
}

/** Keeps a grant for once alive while this page is open. */
export function noteUse(agentId: string, url: string, pageId: string): void {
  for (const grant of once.value.filter(covering(agentId, url))) {
    if (!grant.pageIds.includes(pageId)) once.update(() => grant.pageIds.push(pageId));
  }
}

export function notePageGone(pageId: string): void {
  once.set(
    once.value.flatMap((grant) => {
      const pageIds = grant.pageIds.filter((id) => id !== pageId);
      return pageIds.length === 0 && grant.pageIds.length > 0 ? [] : [{ ...grant, pageIds }];
    }),
  );
}

function covering(agentId: string, url: string): (grant: Grant) => boolean {
  return (grant) => grant.agentId === agentId && siteCovers(grant.site, url);
}

export function sameAs({ agentId, site }: Grant): (grant: Grant) => boolean {
  return (grant) => grant.agentId === agentId && grant.site === site;
}
