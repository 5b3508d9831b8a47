import { CommandError } from '../../protocol/failure';
import type { PageLogs, ReadLogs } from '../../protocol/wire';
import type { Action } from './action';

export async function readLogs(_action: Action, _command: ReadLogs): Promise<PageLogs> {
  throw new CommandError('invalid_argument', 'Not built yet.');
}
