// Entry point of the main-world script that reports the answers to `prompt()`.

import { ANSWERED, REPEAT_ANSWERS, reportPromptAnswers } from './prompt-answers';

reportPromptAnswers(ANSWERED, REPEAT_ANSWERS);
