import { siteCovers } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import type { Answer, Grant, SiteAnswer } from '../../protocol/screens';
import { type Decision, decide, isYes, type Rules, replaces, urlOfSite } from '../policy/site-access';
import { Stored } from './stored';
import { relayAddresses, workspace } from './workspace';

/** A grant that ends when the last page that used it has closed. */
interface OnceGrant extends Grant {
  pageIds: string[];
}

/** The person's own choices. Nothing that the relay sends can widen these. */
export const permissions = new Stored('local', 'permissions', { allSites: false, paused: false });
const always = new Stored<Grant[]>('local', 'grants', []);
const once = new Stored<OnceGrant[]>('session', 'once', []);
/** Each Deny and Revoke. They outlive the browser, as the permissions that they limit do. */
const refusals = new Stored<SiteAnswer[]>('local', 'refusals', []);

export function decisionOn(agentId: string, url: string): Decision {
  return decide(rules(), agentId, url);
}

export function isGranted(agentId: string, url: string): boolean {
  return decisionOn(agentId, url).kind === 'allowed';
}

/** The error for a URL that the agent may neither use nor ask for. */
export function refusalOf(agentId: string, url: string): CommandError | undefined {
  const decision = decisionOn(agentId, url);
  switch (decision.kind) {
    case 'denied':
      return new CommandError(
        'consent_denied',
        `The person denied you ${decision.site}. They can undo that in Baton's popup.`,
      );
    case 'disabled':
      return new CommandError(
        'identity_inactive',
        `The identity ${decision.identity} is disabled. Only the relay's operator can enable it.`,
      );
    case 'never':
      return urlNotAllowed();
    default:
      return undefined;
  }
}

export function urlNotAllowed(): CommandError {
  return new CommandError('url_not_allowed', "Agents use only http and https sites, and never the relay's own pages.");
}

/** The answers that the person needs to see: each grant, and each no that changes what the agent may do. */
export function answersInForce(): SiteAnswer[] {
  const present = rules();
  return present.answers.filter((entry) => {
    if (isYes(entry)) return true;
    if (once.value.some(sameAs(entry))) return false;
    const answers = present.answers.filter((other) => other !== entry);
    const without = decide({ ...present, answers }, entry.agentId, urlOfSite(entry.site));
    return entry.answer === 'deny' || without.kind === 'allowed';
  });
}

/** `pageIds` are the pages that a grant for once begins with. */
export function recordAnswer({ agentId, site }: Grant, answer: SiteAnswer['answer'], pageIds: string[] = []): void {
  const next = { agentId, site, answer };
  forgetAnswers((earlier) => replaces(next, earlier));
  if (answer === 'once') once.update((all) => all.push({ agentId, site, pageIds }));
  else if (answer === 'always') always.update((all) => all.push({ agentId, site }));
  else refusals.update((all) => all.push(next));
}

export function undoRefusal(grant: Grant): void {
  refusals.set(refusals.value.filter((refusal) => !sameAs(grant)(refusal)));
}

export function forgetAnswers(unwanted: (answer: SiteAnswer) => boolean): void {
  always.set(always.value.filter((grant) => !unwanted({ ...grant, answer: 'always' })));
  once.set(once.value.filter((grant) => !unwanted({ ...grant, answer: 'once' })));
  refusals.set(refusals.value.filter((refusal) => !unwanted(refusal)));
}

/** Keeps a grant for once alive while this page is open. One on a denied site lasts only as long as its shared tab. */
export function noteUse(agentId: string, url: string, pageId: string): void {
  const covers = (grant: Grant) => grant.agentId === agentId && siteCovers(grant.site, url);
  if (refusals.value.some((refusal) => refusal.answer === 'deny' && covers(refusal))) return;
  for (const grant of once.value.filter(covers)) {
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

export function sameAs({ agentId, site }: Grant): (grant: Grant) => boolean {
  return (grant) => grant.agentId === agentId && grant.site === site;
}

function rules(): Rules {
  const labelled = (grants: readonly Grant[], answer: Answer) =>
    grants.map(({ agentId, site }) => ({ agentId, site, answer }));
  return {
    allSites: permissions.value.allSites,
    answers: [...labelled(always.value, 'always'), ...labelled(once.value, 'once'), ...refusals.value],
    identities: workspace.value?.roster.identities ?? [],
    relayAddresses: relayAddresses(),
  };
}
