// The Add a phone links that the operator makes for a managed browser, which may have no screen. They reach the
// extension as files in its own folder, so no frame from a relay can add a device to any browser.

import * as v from 'valibot';
import { MANAGED_INVITATIONS_FOLDER } from '../../protocol/rules';
import type { Invitation } from '../state/devices';
import { isManaged } from '../state/managed';
import { readRelayFile } from './files';

const InvitationFile = v.object({ secret: v.string(), expiresAt: v.number() });

/** `id` comes from a stranger. */
export async function readOperatorInvitation(id: string): Promise<Invitation | undefined> {
  if (!isManaged() || !/^\w+$/.test(id)) return undefined;
  const file = await readRelayFile(MANAGED_INVITATIONS_FOLDER + id, InvitationFile);
  return file && { id, ...file };
}
