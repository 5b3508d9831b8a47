// Runs in the page's own world.

import { ANSWERED, REPEAT_ANSWERS, tellPromptAnswers } from './prompt-answers';

tellPromptAnswers(ANSWERED, REPEAT_ANSWERS);
