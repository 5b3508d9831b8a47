import { connectionState } from '../relay/connection';
import { pairing } from '../relay/pairing';
import { workspace } from '../relay/workspace';
import type { Link } from './contract';

export function currentLink(): Link | undefined {
  if (!pairing.value) return undefined;
  const { relayUrl, browserName } = pairing.value;
  return { relayUrl, browserName, workspaceName: workspace.value?.workspaceName, state: connectionState() };
}
