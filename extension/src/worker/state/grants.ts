import type { Grant, SiteAnswer } from '../../protocol/screens';
import {
  answersOf,
  effectiveAnswers,
  type Grants,
  withAnswer,
  withoutAnswers,
  withoutPage,
  withoutRefusal,
  withUse,
} from '../policy/grants';
import { decide, refusalAt, type SiteRules } from '../policy/site-access';
import { relayNetwork } from './relay-network';
import { Stored } from './stored';
import { agentById, workspaceRules } from './workspace';

/** The person's own choices. Nothing that the relay sends can widen these. */
export const permissions = new Stored('local', 'permissions', { allSites: false, paused: false });
const always = new Stored<Grants['always']>('local', 'grants', []);
const once = new Stored<Grants['once']>('local-if-managed', 'once', []);
/** Kept across browser restarts, like the permissions that they limit. */
const refusals = new Stored<Grants['refusals']>('local', 'refusals', []);

export function siteRules(): SiteRules {
  const { allSites } = permissions.value;
  return { ...workspaceRules(), allSites, answers: answersOf(grants()), network: relayNetwork() };
}

export const decisionOn = (agentId: string, url: string) => decide(siteRules(), agentId, url);
export const isGranted = (agentId: string, url: string) => decisionOn(agentId, url).kind === 'allowed';
export const refusalOf = (agentId: string, url: string) => refusalAt(siteRules(), agentId, url);

/** The answers that the person sees and can change. */
export function listedAnswers(): (SiteAnswer & { agent: string })[] {
  return effectiveAnswers(siteRules()).flatMap((answer) => {
    const agent = agentById(answer.agentId)?.name;
    return agent === undefined ? [] : [{ ...answer, agent }];
  });
}

export function recordAnswer(grant: Grant, answer: SiteAnswer['answer'], pageIds?: string[]): void {
  const { agentId, site, isPrivate } = grant;
  store(withAnswer(grants(), { agentId, site, ...(isPrivate && { isPrivate }), answer }, pageIds));
}

export function undoRefusal(grant: Grant): void {
  store(withoutRefusal(grants(), grant));
}

export function forgetAnswers(unwanted: (answer: SiteAnswer) => boolean): void {
  store(withoutAnswers(grants(), unwanted));
}

export function recordGrantUse(agentId: string, url: string, pageId: string): void {
  store(withUse(grants(), agentId, url, pageId));
}

export function removePageFromGrants(pageId: string): void {
  store(withoutPage(grants(), pageId));
}

/** Ends the "Allow once" grants whose pages were lost when a managed browser stopped. */
export function endUsedGrants(): void {
  once.set(once.value.filter(({ pageIds }) => pageIds.length === 0));
}

function grants(): Grants {
  return { always: always.value, once: once.value, refusals: refusals.value };
}

function store(next: Grants): void {
  if (next.always !== always.value) always.set(next.always);
  if (next.once !== once.value) once.set(next.once);
  if (next.refusals !== refusals.value) refusals.set(next.refusals);
}
