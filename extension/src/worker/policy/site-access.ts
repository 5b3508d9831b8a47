import { coveringOrigin, isPrivate, isSameServer, siteCovers, siteOf, webUrl } from '../../common/site';
import { CommandError } from '../../protocol/failure';
import type { SiteAnswer } from '../../protocol/screens';
import type { Identity } from '../../protocol/wire';
import { aliasesOf, isLinkLocal, type KnownHosts, mayBePrivate } from './relay-network';

/** Everything that decides where an agent may go. */
export interface SiteRules {
  allSites: boolean;
  answers: readonly SiteAnswer[];
  identities: readonly Identity[];
  relayAddresses: readonly string[];
  /** Only in a managed browser. */
  network?: KnownHosts;
}

export type Decision =
  | { kind: 'allowed' }
  /** With `revokedSite`, a grant for a wider site than that would not help. */
  | { kind: 'ask'; revokedSite?: string }
  /** In a managed browser: only a grant that is given for a private address helps. */
  | { kind: 'ask_private' }
  | { kind: 'denied'; site: string }
  | { kind: 'disabled'; identity: string }
  /** Not http or https, the relay's own, or in a managed browser link-local. */
  | { kind: 'never' };

/**
 * Whether the agent may use a document or file at this URL. A disabled identity overrides every answer. Otherwise the
 * answer for the narrowest site decides, and "Allow all sites" applies only if there is no answer.
 */
export function decide(rules: SiteRules, agentId: string, text: string): Decision {
  const url = webUrl(text);
  if (!url || isOffLimits(rules, url)) return { kind: 'never' };
  if (!rules.network || !mayBePrivate(rules.network, url)) return decideByAnswers(rules, agentId, url);
  // A site that was allowed as a public one can point its names at a private address later.
  const answers = rules.answers.filter((answer) => !isGrant(answer) || answer.isPrivate);
  const decision = decideByAnswers({ ...rules, allSites: false, answers }, agentId, url);
  return decision.kind === 'ask' ? { kind: 'ask_private' } : decision;
}

export function mayAsk({ kind }: Decision): boolean {
  return kind === 'ask' || kind === 'ask_private';
}

/** Whether no answer of the person can allow the URL. */
export function isOffLimits(rules: Pick<SiteRules, 'relayAddresses' | 'network'>, url: URL): boolean {
  const { network } = rules;
  if (!network) return isRelay(rules, url.href);
  return isLinkLocal(network, url) || aliasesOf(network, url).some(({ href }) => isRelay(rules, href));
}

function decideByAnswers(rules: SiteRules, agentId: string, url: URL): Decision {
  const text = url.href;
  const disabled = disabledIdentity(rules.identities, text);
  if (disabled) return { kind: 'disabled', identity: disabled.name };

  // A refusal deletes its site's grant, so if a site has both, the grant is the later answer.
  const covering = rules.answers
    .filter((answer) => answer.agentId === agentId && siteCovers(answer.site, text))
    .sort((a, b) => b.site.length - a.site.length || Number(isGrant(b)) - Number(isGrant(a)));
  const [narrowest] = covering;
  if (!narrowest) return { kind: rules.allSites && !isPrivate(url) ? 'allowed' : 'ask' };
  if (isGrant(narrowest)) return { kind: 'allowed' };
  const denial = covering.find(({ answer }) => answer === 'deny');
  return denial ? { kind: 'denied', site: denial.site } : { kind: 'ask', revokedSite: narrowest.site };
}

/** Whether a new answer replaces an earlier one. */
export function replaces(next: SiteAnswer, earlier: SiteAnswer): boolean {
  if (next.agentId !== earlier.agentId) return false;
  if (next.site !== earlier.site) {
    return next.answer === 'deny' && isGrant(earlier) && siteCovers(next.site, urlOfSite(earlier.site));
  }
  // A refusal is kept, and applies again when an "Allow once" grant ends or is revoked.
  if (next.answer === 'once') return isGrant(earlier);
  return next.answer !== 'revoked' || earlier.answer !== 'deny';
}

export function isGrant({ answer }: SiteAnswer): boolean {
  return answer === 'once' || answer === 'always';
}

export function urlOfSite(site: string): string {
  return `http://${site}/`;
}

/** The identities with the narrowest site that covers the URL. The relay chooses by the same rule. */
export function closestIdentities(identities: readonly Identity[], url: string): Identity[] {
  const ranks = identities.map((identity) => matchLength(identity, url));
  const best = Math.max(1, ...ranks);
  return identities.filter((_, index) => ranks[index] === best);
}

function disabledIdentity(identities: readonly Identity[], url: string): Identity | undefined {
  // This runs before every input, and a browser may have hundreds of active identities.
  if (!identities.some((identity) => !identity.active && matchLength(identity, url) > 0)) return undefined;
  const closest = closestIdentities(identities, url);
  return closest.some(({ active }) => active) ? undefined : closest[0];
}

function matchLength({ origins }: Identity, url: string): number {
  const sites = origins.flatMap((origin) => siteOf(origin) ?? []);
  return Math.max(0, ...sites.filter((site) => siteCovers(site, url)).map((site) => site.length));
}

export function urlNotAllowed(): CommandError {
  return new CommandError('url_not_allowed', "Agents use only http and https sites, and never the relay's own pages.");
}

/** The error for a URL that the agent may neither use nor ask for. */
export function refusalAt(rules: SiteRules, agentId: string, url: string): CommandError | undefined {
  const decision = decide(rules, agentId, url);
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
      return rules.network && webUrl(url)
        ? new CommandError(
            'url_not_allowed',
            "That host is the relay itself or has a link-local address, and this browser runs on the relay's network.",
          )
        : urlNotAllowed();
    default:
      return undefined;
  }
}

export function isRelay({ relayAddresses }: Pick<SiteRules, 'relayAddresses'>, text: string): boolean {
  const url = webUrl(text);
  return url !== undefined && relayAddresses.some((address) => isSameServer(url, new URL(address)));
}

/** Whether a page of this identity may show the URL. No identity covers the relay's own pages. */
export function covers(
  rules: Pick<SiteRules, 'identities' | 'relayAddresses'>,
  identityId: string,
  url: string,
): boolean {
  const origins = rules.identities.find(({ id }) => id === identityId)?.origins ?? [];
  return coveringOrigin(origins, url) !== undefined && !isRelay(rules, url);
}
