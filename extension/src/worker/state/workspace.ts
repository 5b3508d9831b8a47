import { siteOf } from '../../common/site';
import type { Agent, Identity, Welcome } from '../../protocol/wire';
import { covers, isRelay, type SiteRules } from '../policy/site-access';
import { pairing } from './pairing';
import { Stored } from './stored';

type Workspace = Pick<
  Welcome,
  'workspaceName' | 'publicUrl' | 'addresses' | 'idlePageMs' | 'roster' | 'servesDevices' | 'acceptsDemonstrations'
>;

/** What the relay last said. It is kept so that banners and expiry work while the relay is down. */
export const workspace = new Stored<Workspace | undefined>('local', 'workspace', undefined);

export function agentById(id: string): Agent | undefined {
  return workspace.value?.roster.agents.find((agent) => agent.id === id);
}

export function agentName(id: string): string {
  return agentById(id)?.name ?? 'An agent';
}

export function identityById(id: string): Identity | undefined {
  return workspace.value?.roster.identities.find((identity) => identity.id === id);
}

export function identityOrigin(id: string): string {
  return identityById(id)?.origins[0] ?? '';
}

export function identitySite(id: string): string {
  return siteOf(identityOrigin(id)) ?? 'a site';
}

export function workspaceRules(): Pick<SiteRules, 'identities' | 'relayAddresses'> {
  const { publicUrl, addresses = [], roster } = workspace.value ?? {};
  return {
    identities: roster?.identities ?? [],
    relayAddresses: [pairing.value?.relayUrl, publicUrl, ...addresses].filter((address) => address !== undefined),
  };
}

export const identityCovers = (identityId: string, url: string) => covers(workspaceRules(), identityId, url);

export const isRelayUrl = (url: string) => isRelay(workspaceRules(), url);
