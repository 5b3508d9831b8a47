import type { PopupView } from '../../protocol/screens';
import { Stored } from './stored';
import { agentById, identitySite } from './workspace';

/** The person's permission for one agent to run exactly these steps, as one identity, without asking. */
export interface UnattendedGrant {
  readonly agentId: string;
  readonly identityId: string;
  /** The SHA-256 of the steps, as this extension received them. */
  readonly digest: string;
  readonly title: string;
}

/** Only the extension's own pages and the person's devices change this. No command can. */
const grants = new Stored<UnattendedGrant[]>('local', 'unattended', []);

/** The grants that the person sees and can revoke. */
export function listedUnattendedGrants(): PopupView['unattendedGrants'] {
  return grants.value.flatMap((grant) => {
    const agent = agentById(grant.agentId)?.name;
    const site = identitySite(grant.identityId);
    return agent === undefined ? [] : [{ key: keyOf(grant), title: grant.title, agent, site }];
  });
}

export function hasUnattendedGrant(grant: UnattendedGrant): boolean {
  return grants.value.some((other) => keyOf(other) === keyOf(grant));
}

export function addUnattendedGrant(grant: UnattendedGrant): void {
  if (!hasUnattendedGrant(grant)) grants.set([...grants.value, grant]);
}

export function revokeUnattendedGrant(key: string): void {
  grants.set(grants.value.filter((grant) => keyOf(grant) !== key));
}

function keyOf({ agentId, identityId, digest }: UnattendedGrant): string {
  return `${agentId} ${identityId} ${digest}`;
}

export async function digestOf(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(value)));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
