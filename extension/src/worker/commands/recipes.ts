import { CommandError, isCode } from '../../protocol/failure';
import type { PageCommand, RecipeCommand, Results } from '../../protocol/wire';
import { topDocument } from '../documents';
import { journalsOf, markSaved, workOn } from '../recipes/journal';
import { withMasking } from '../recipes/masking';
import { review } from '../recipes/review';
import { takeStep } from '../recipes/step';
import { latestMessages, type StepCommand, type StepContext } from '../recipes/step-effects';
import { cleanControl, cleanJournal, cleanLearningInput } from '../recipes/typed-values';
import { refuseMask } from '../secrets/refuse-mask';
import { ownPage } from '../state/guard';
import { runPageCommand } from './browsing';
import { runQueued } from './page-queue';
import type { RunningCall } from './running';

/** Runs a recipe command. A journal is page content, so reading it needs the same access as reading the page. */
export async function runRecipeCommand(
  call: RunningCall,
  command: RecipeCommand,
): Promise<Results[RecipeCommand['type']]> {
  const { agentId } = call.scope;
  call.require({ usesBrowser: true });
  if (command.type === 'read_journals') {
    return {
      journals: await Promise.all(
        (await journalsOf(agentId, command.since, command.withTabs === true)).map(cleanJournal),
      ),
    };
  }

  const page = ownPage(agentId, command.pageId);
  call.require({ pageId: page.id, identityId: page.identityId });
  const context: StepContext = {
    withPage: (work) => runQueued(call, page, work),
    async run<C extends StepCommand>(stepCommand: C) {
      const step: PageCommand = { ...(stepCommand as StepCommand), pageId: page.id };
      refuseMask(step);
      return (await runPageCommand(call, step).catch((error) =>
        Promise.reject(asStepError(step, error)),
      )) as Results[C['type']];
    },
    hasSentInput: () => call.inputSent,
  };
  switch (command.type) {
    case 'read_journal':
      return context.withPage(async (access) =>
        cleanLearningInput({
          offersSignIn: (await (await topDocument(access)).call('pageStatus')).offersSignIn,
          ...(await workOn(page, command.wordings !== undefined, command.orLastSaved === true)),
          wordings: command.wordings,
          task: command.task,
        }),
      );
    case 'mark_saved':
      await markSaved(page, command.through, command.recipeId);
      return {};
    case 'take_step': {
      const taken = await takeStep(page, context, command);
      return taken.mended ? { ...taken, mended: await cleanControl(taken.mended) } : taken;
    }
    case 'review':
      return context.withPage(async (access) => {
        const reviewed = await withMasking(page, await review(access, command.locator), command.locator);
        return { ...reviewed, messages: await latestMessages(page, access) };
      });
  }
}

/** These commands blame their arguments for what the page cannot take. In a run, that fails the step. */
function asStepError({ type }: PageCommand, error: unknown): unknown {
  const isRefused = /^(type_text|drag_pointer|extract)$/.test(type) && isCode(error, 'invalid_argument');
  return isRefused ? new CommandError('not_actionable', (error as CommandError).message) : error;
}
