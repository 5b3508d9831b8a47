// The person's answers about sites. The functions are pure, and return unchanged lists as the same objects.
import { siteCovers } from '../../common/site';
import type { Answer, Grant, SiteAnswer } from '../../protocol/screens';
import { decide, isGrant, replaces, type SiteRules, urlOfSite } from './site-access';

export interface Grants {
  readonly always: readonly Grant[];
  /** Each ends when the last page that used it has closed. */
  readonly once: readonly (Grant & { pageIds: string[] })[];
  /** Each Deny and Revoke. */
  readonly refusals: readonly SiteAnswer[];
}

export function sameAs({ agentId, site }: Grant): (grant: Grant) => boolean {
  return (grant) => grant.agentId === agentId && grant.site === site;
}

export function answersOf({ always, once, refusals }: Grants): SiteAnswer[] {
  const labelled = (grants: readonly Grant[], answer: Answer) =>
    grants.map(({ agentId, site, isPrivate }) => ({ agentId, site, isPrivate, answer }));
  return [...labelled(always, 'always'), ...labelled(once, 'once'), ...refusals];
}

/** The answers that the popup lists: each grant, and each refusal that changes what the agent may do. */
export function effectiveAnswers(rules: SiteRules): SiteAnswer[] {
  return rules.answers.filter((entry) => {
    if (isGrant(entry)) return true;
    if (rules.answers.some((other) => other.answer === 'once' && sameAs(entry)(other))) return false;
    const answers = rules.answers.filter((other) => other !== entry);
    const without = decide({ ...rules, answers }, entry.agentId, urlOfSite(entry.site));
    return entry.answer === 'deny' || without.kind === 'allowed';
  });
}

/** `pageIds` are the first pages of an "Allow once" grant. */
export function withAnswer(grants: Grants, next: SiteAnswer, pageIds: string[] = []): Grants {
  const { answer, ...grant } = next;
  const rest = withoutAnswers(grants, (earlier) => replaces(next, earlier));
  if (answer === 'once') return { ...rest, once: [...rest.once, { ...grant, pageIds }] };
  if (answer === 'always') return { ...rest, always: [...rest.always, grant] };
  return { ...rest, refusals: [...rest.refusals, next] };
}

export function withoutAnswers(grants: Grants, unwanted: (answer: SiteAnswer) => boolean): Grants {
  return {
    always: grants.always.filter((grant) => !unwanted({ ...grant, answer: 'always' })),
    once: grants.once.filter((grant) => !unwanted({ ...grant, answer: 'once' })),
    refusals: grants.refusals.filter((refusal) => !unwanted(refusal)),
  };
}

export function withoutRefusal(grants: Grants, grant: Grant): Grants {
  return { ...grants, refusals: grants.refusals.filter((refusal) => !sameAs(grant)(refusal)) };
}

/** Extends an "Allow once" grant until this page closes. On a denied site, the grant ends with its shared tab. */
export function withUse(grants: Grants, agentId: string, url: string, pageId: string): Grants {
  const covers = (grant: Grant) => grant.agentId === agentId && siteCovers(grant.site, url);
  if (grants.refusals.some((refusal) => refusal.answer === 'deny' && covers(refusal))) return grants;
  const extended = grants.once.filter((grant) => covers(grant) && !grant.pageIds.includes(pageId));
  if (extended.length === 0) return grants;
  const once = grants.once.map((grant) =>
    extended.includes(grant) ? { ...grant, pageIds: [...grant.pageIds, pageId] } : grant,
  );
  return { ...grants, once };
}

export function withoutPage(grants: Grants, pageId: string): Grants {
  const once = grants.once.flatMap((grant) => {
    const pageIds = grant.pageIds.filter((id) => id !== pageId);
    return pageIds.length === 0 && grant.pageIds.length > 0 ? [] : [{ ...grant, pageIds }];
  });
  return { ...grants, once };
}
