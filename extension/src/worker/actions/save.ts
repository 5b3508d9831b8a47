import { CommandError } from '../../protocol/failure';
import type { FileResult, Save } from '../../protocol/wire';
import type { Action } from './action';

export async function save(_action: Action, _command: Save): Promise<FileResult> {
  throw new CommandError('invalid_argument', 'Not built yet.');
}
