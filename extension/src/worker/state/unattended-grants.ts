import { Stored } from './stored';

/** The person's leave for one agent to take exactly these steps, as one identity, without asking. */
export interface UnattendedGrant {
  readonly agentId: string;
  readonly identityId: string;
  /** Of the steps, as this extension received them. */
  readonly digest: string;
  readonly title: string;
}

/** Only the extension's own pages change this. No command can. */
const leaves = new Stored<UnattendedGrant[]>('local', 'unattended', []);

export function allUnattendedGrants(): readonly UnattendedGrant[] {
  return leaves.value;
}

export function hasUnattendedGrant(leave: UnattendedGrant): boolean {
  return leaves.value.some((other) => keyOf(other) === keyOf(leave));
}

export function addUnattendedGrant(leave: UnattendedGrant): void {
  if (!hasUnattendedGrant(leave)) leaves.set([...leaves.value, leave]);
}

export function revokeUnattendedGrant(key: string): void {
  leaves.set(leaves.value.filter((leave) => keyOf(leave) !== key));
}

export function keyOf({ agentId, identityId, digest }: UnattendedGrant): string {
  return `${agentId} ${identityId} ${digest}`;
}

export async function digestOf(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(value)));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
