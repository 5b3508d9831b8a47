import type { Recording } from '../../protocol/teaching';
import { Stored } from './stored';

/** The task that the person is teaching, until they save or discard it. It holds typed values, so it is never on disk. */
export const recording = new Stored<Recording | undefined>('session', 'teaching', undefined);

export function recordedTabs(): readonly number[] {
  return recording.value?.tabIds ?? [];
}
