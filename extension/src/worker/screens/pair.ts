import { parsePairingLink } from '../../common/pairing-link';
import type { Requests } from '../../protocol/screens';
import { changePairing } from '../commands/session';
import { isOnline } from '../relay/connection';
import { redeem } from '../relay/redeem';
import { waitUntil } from '../state/changes';
import { isManaged } from '../state/managed';

const CONNECT_TIMEOUT_MS = 5_000;

/** The old pairing stays until the new relay has accepted the link. */
export async function onPairRequest({ link, allSites }: Requests['pair']): Promise<void> {
  if (isManaged()) throw new Error('This browser stays paired with the relay that runs it.');
  const parsed = parsePairingLink(link);
  if (!parsed) throw new Error('That is not a pairing link.');
  await changePairing(await redeem(parsed), allSites);
  await waitUntil(isOnline, CONNECT_TIMEOUT_MS);
}
