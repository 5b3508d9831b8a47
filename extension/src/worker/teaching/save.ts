import type { ReviewChoices } from '../../protocol/teaching';
import type { DemonstrationRefused, DemonstrationSaved } from '../../protocol/wire';
import { isOnline, send } from '../relay/connection';
import { notifyChanged, waitUntil } from '../state/changes';
import { recording } from '../state/teaching';
import { workspace } from '../state/workspace';
import { lessonOf } from './lesson';
import { demonstrationOf } from './steps';

// Sends a reviewed recording to the relay. This is the only way by which any of it leaves the browser.

const ANSWER_TIMEOUT_MS = 20_000;

/** In memory only, so that nothing of a saved recording stays in storage. */
let answer: DemonstrationSaved | DemonstrationRefused | undefined;
let saving: Promise<void> | undefined;

/** Rejects with a message for the person, and then keeps the recording. A press during a save joins that save. */
export function saveRecipe(id: string, choices: ReviewChoices): Promise<void> {
  saving ??= sendAndWait(id, choices).finally(() => {
    saving = undefined;
  });
  return saving;
}

async function sendAndWait(id: string, choices: ReviewChoices): Promise<void> {
  const { value } = recording;
  if (value?.id !== id) return;
  const lesson = lessonOf(demonstrationOf(value.site, value.events), choices);
  if (!isOnline()) throw new Error('The relay is offline. Your recording is kept: save it once Baton is connected.');
  if (!workspace.value?.acceptsDemonstrations)
    throw new Error('The relay needs an update before it can learn a task from you. Your recording is kept.');
  answer = undefined;
  send({ type: 'save_demonstration', id, ...lesson });
  await waitUntil(() => answer !== undefined || !isOnline(), ANSWER_TIMEOUT_MS);
  const received = lastAnswer();
  if (!received) throw new Error('The relay did not answer. Your recording is kept, and it is safe to save it again.');
  if (received.type === 'demonstration_refused') throw new Error(received.message);
}

export function onDemonstrationAnswered(frame: DemonstrationSaved | DemonstrationRefused): void {
  if (frame.id !== recording.value?.id) return;
  answer = frame;
  if (frame.type === 'demonstration_saved') recording.set(undefined);
  notifyChanged();
}

export function lastAnswer(): typeof answer {
  return answer;
}

export function forgetAnswer(): void {
  answer = undefined;
}
