import { CommandError } from '../../../protocol/failure';
import type { PageView, TypeText } from '../../../protocol/wire';
import type { Action } from '../action';

export async function typeText(_action: Action, _command: TypeText): Promise<PageView> {
  throw new CommandError('invalid_argument', 'Not built yet.');
}
