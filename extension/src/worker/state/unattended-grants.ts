import { Stored } from './stored';

/** The person's leave for one agent to take exactly these steps, as one identity, without asking. */
export interface Leave {
  readonly agentId: string;
  readonly identityId: string;
  /** Of the steps, as this extension received them. */
  readonly digest: string;
  readonly title: string;
}

/** Only the extension's own pages change this. No command can. */
const leaves = new Stored<Leave[]>('local', 'unattended', []);

export function allLeaves(): readonly Leave[] {
  return leaves.value;
}

export function hasLeave(leave: Leave): boolean {
  return leaves.value.some((other) => keyOf(other) === keyOf(leave));
}

export function giveLeave(leave: Leave): void {
  if (!hasLeave(leave)) leaves.set([...leaves.value, leave]);
}

export function revokeLeave(key: string): void {
  leaves.set(leaves.value.filter((leave) => keyOf(leave) !== key));
}

export function keyOf({ agentId, identityId, digest }: Leave): string {
  return `${agentId} ${identityId} ${digest}`;
}

export async function digestOf(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(value)));
  return [...new Uint8Array(hash)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}
