import { CommandError } from '../../../protocol/failure';
import type { Extract, ExtractedTable } from '../../../protocol/wire';
import type { Action } from '../action';

export async function extract(_action: Action, _command: Extract): Promise<ExtractedTable> {
  throw new CommandError('invalid_argument', 'Not built yet.');
}
