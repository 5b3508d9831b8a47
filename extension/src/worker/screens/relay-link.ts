import type { RelayStatus } from '../../protocol/screens';
import { connectionState } from '../relay/connection';
import { isManaged } from '../state/managed';
import { pairing } from '../state/pairing';
import { workspace } from '../state/workspace';

export function relayStatus(): RelayStatus | undefined {
  if (!pairing.value) return undefined;
  const { relayUrl, browserName } = pairing.value;
  const workspaceName = workspace.value?.workspaceName;
  return { relayUrl, browserName, workspaceName, isManaged: isManaged(), state: connectionState() };
}
