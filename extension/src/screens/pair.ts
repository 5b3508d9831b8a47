import { isOnline } from '../relay/connection';
import { parsePairingLink } from '../relay/pairing-link';
import { redeem } from '../relay/redeem';
import { until } from '../storage/changes';
import { changePairing } from '../worker/session';
import type { Requests } from './contract';

const CONNECT_MS = 5_000;

/** The old pairing stays until the new relay has accepted the link. */
export async function onPairRequest({ link, allSites }: Requests['pair']): Promise<void> {
  const parsed = parsePairingLink(link);
  if (!parsed) throw new Error('That is not a pairing link.');
  await changePairing(await redeem(parsed), allSites);
  await until(isOnline, CONNECT_MS);
}
