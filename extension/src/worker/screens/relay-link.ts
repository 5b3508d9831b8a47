import type { Link } from '../../protocol/screens';
import { connectionState } from '../relay/connection';
import { pairing } from '../state/pairing';
import { workspace } from '../state/workspace';

export function currentLink(): Link | undefined {
  if (!pairing.value) return undefined;
  const { relayUrl, browserName } = pairing.value;
  return { relayUrl, browserName, workspaceName: workspace.value?.workspaceName, state: connectionState() };
}
