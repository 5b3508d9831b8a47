import type { PageView, RecipeCommand, Results } from '../../protocol/wire';
import { topDocument } from '../documents';
import { journalsOf, markSaved, savedFillsOf, unsavedOf } from '../recipes/journal';
import { withMasking } from '../recipes/masking';
import { review } from '../recipes/review';
import { type StepContext, takeStep } from '../recipes/step';
import { cleanControl, cleanJournal, cleanLesson } from '../recipes/typed-values';
import { refuseMask } from '../secrets/refuse-mask';
import { ownPage } from '../state/guard';
import { usePage } from './browsing';
import { runQueued } from './page-queue';
import type { RunningCall } from './running';

/** Carries out a command about recipes. A journal is page content, so it is guarded like a look at its page. */
export async function useRecipe(call: RunningCall, command: RecipeCommand): Promise<Results[RecipeCommand['type']]> {
  const { agentId } = call.claim;
  call.require({ drives: true });
  if (command.type === 'read_journals') {
    return { journals: await Promise.all((await journalsOf(agentId, command.since)).map(cleanJournal)) };
  }

  const page = ownPage(agentId, command.pageId);
  call.require({ pageId: page.id, identityId: page.identityId });
  const context: StepContext = {
    look: (work) => runQueued(call, page, work),
    use: async (order) => {
      const step = { ...order, pageId: page.id };
      refuseMask(step);
      return (await usePage(call, step)) as PageView;
    },
    hasSentInput: () => call.inputSent,
  };
  switch (command.type) {
    case 'read_journal':
      return context.look(async (access) =>
        cleanLesson({
          offersSignIn: (await (await topDocument(access)).call('pageStatus')).offersSignIn,
          journal: await unsavedOf(page.id),
          typedBefore: await savedFillsOf(page.id),
          task: command.task,
        }),
      );
    case 'mark_saved':
      await markSaved(page.id, command.through);
      return {};
    case 'take_step': {
      const taken = await takeStep(page, context, command);
      return taken.mended ? { ...taken, mended: await cleanControl(taken.mended) } : taken;
    }
    case 'review':
      return context.look(async (access) => withMasking(page, await review(access, command.locator), command.locator));
  }
}
