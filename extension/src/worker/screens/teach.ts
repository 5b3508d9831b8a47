import type { Requests } from '../../protocol/screens';
import type { TeachView } from '../../protocol/teaching';
import { recording } from '../state/teaching';
import { discardTeaching } from '../teaching/lifecycle';
import { reviewStepsOf } from '../teaching/review';
import { lastAnswer, saveRecipe } from '../teaching/save';
import { demonstrationOf } from '../teaching/steps';

export function teachView(): TeachView {
  const { value } = recording;
  const answer = lastAnswer();
  if (!value) return answer?.type === 'demonstration_saved' ? { ...answer, state: 'saved' } : { state: 'none' };
  if (value.tabIds.length > 0) return { state: 'recording' };
  const { site, steps } = demonstrationOf(value.site, value.events);
  const { id, isFull, mayHaveGap } = value;
  return { state: 'review', id, site, steps: reviewStepsOf(steps), isFull, mayHaveGap };
}

export function onTeachRequest(request: Requests['teach']): Promise<void> {
  return request.type === 'save' ? saveRecipe(request.id, request.choices) : discardTeaching();
}
