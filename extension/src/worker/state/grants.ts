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
import { Stored } from './stored';
import { workspaceRules } from './workspace';

/** The person's own choices. Nothing that the relay sends can widen these. */
export const permissions = new Stored('local', 'permissions', { allSites: false, paused: false });
const always = new Stored<Grants['always']>('local', 'grants', []);
const once = new Stored<Grants['once']>('session', 'once', []);
/** Kept across browser restarts, like the permissions that they limit. */
const refusals = new Stored<Grants['refusals']>('local', 'refusals', []);

export function siteRules(): SiteRules {
  return { ...workspaceRules(), allSites: permissions.value.allSites, answers: answersOf(grants()) };
}

export const decisionOn = (agentId: string, url: string) => decide(siteRules(), agentId, url);
export const isGranted = (agentId: string, url: string) => decisionOn(agentId, url).kind === 'allowed';
export const refusalOf = (agentId: string, url: string) => refusalAt(siteRules(), agentId, url);
export const currentAnswers = () => effectiveAnswers(siteRules());

export function recordAnswer({ agentId, site }: Grant, answer: SiteAnswer['answer'], pageIds?: string[]): void {
  store(withAnswer(grants(), { agentId, site, answer }, pageIds));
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

function grants(): Grants {
  return { always: always.value, once: once.value, refusals: refusals.value };
}

function store(next: Grants): void {
  if (next.always !== always.value) always.set(next.always);
  if (next.once !== once.value) once.set(next.once);
  if (next.refusals !== refusals.value) refusals.set(next.refusals);
}
