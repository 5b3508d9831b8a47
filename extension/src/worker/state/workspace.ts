import { coveringOrigin, isSameServer, siteOf, webUrl } from '../../common/site';
import type { Agent, Identity, Welcome } from '../../protocol/wire';
import { pairing } from './pairing';
import { Stored } from './stored';

type Workspace = Pick<Welcome, 'workspaceName' | 'publicUrl' | 'addresses' | 'idlePageMs' | 'roster'>;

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

/** Whether a page of this identity may show the URL. No identity covers the relay's own pages. */
export function identityCovers(id: string, url: string): boolean {
  return coveringOrigin(identityById(id)?.origins ?? [], url) !== undefined && !isRelayUrl(url);
}

export function relayAddresses(): string[] {
  const { publicUrl, addresses = [] } = workspace.value ?? {};
  return [pairing.value?.relayUrl, publicUrl, ...addresses].filter((address) => address !== undefined);
}

export function isRelayUrl(text: string): boolean {
  const url = webUrl(text);
  return url !== undefined && relayAddresses().some((address) => isSameServer(url, new URL(address)));
}
