import type { RelayStatus } from '../../protocol/screens';
import { connectionState } from '../relay/connection';
import { pairing } from '../state/pairing';
import { workspace } from '../state/workspace';

export function relayStatus(): RelayStatus | undefined {
  if (!pairing.value) return undefined;
  const { relayUrl, browserName } = pairing.value;
  return { relayUrl, browserName, workspaceName: workspace.value?.workspaceName, state: connectionState() };
}
