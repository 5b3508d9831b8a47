package dev.baton.protocol;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A command for learning, running or checking a recipe.
 *
 * @param <R> the result
 */
public sealed interface RecipeCommand<R> extends Command<R> {
  /**
   * Returns the journal of a page since the page was opened or last saved.
   *
   * @param wordings more ways to phrase the task. A relay that sends this field, even empty, also
   *     gets the entries of the tabs that the page opened.
   * @param orLastSaved if nothing was done since the last save, returns the work of that save
   */
  record ReadJournal(
      PageId pageId, String task, @Nullable List<String> wordings, @Nullable Boolean orLastSaved)
      implements RecipeCommand<LearningInput> {}

  /** Excludes the entries up to the time {@code through} from later {@link ReadJournal} results. */
  record MarkSaved(PageId pageId, long through, @Nullable String recipeId)
      implements RecipeCommand<Result.Empty> {}

  /**
   * Returns the agent's journals since a time, including those of pages that it has closed.
   *
   * @param withTabs whether a page's journal includes the tabs that it opened
   */
  record ReadJournals(long since, @Nullable Boolean withTabs) implements RecipeCommand<Journals> {}

  /**
   * Runs one step of a recipe. If the same step is requested again, the browser returns the earlier
   * result and sends no input. Only the browser knows whether the person has allowed these steps to
   * run unattended.
   *
   * @param awaited what the step caused when it was recorded, which the browser waits for
   * @param file the file of an upload
   * @param sink the relay's path to which an extraction PUTs its file
   */
  record TakeStep(
      PageId pageId,
      String runId,
      String title,
      List<RunStep> steps,
      int index,
      List<Input> inputs,
      @Nullable Awaited awaited,
      PageCommand.@Nullable FileSource file,
      @Nullable String sink)
      implements RecipeCommand<StepTaken> {}

  /** Returns a page's state, a short outline, and whether {@code locator} matches anything. */
  record Review(PageId pageId, @Nullable String locator) implements RecipeCommand<Reviewed> {}

  /**
   * The input for learning a recipe: a journal, and the task with its secrets masked.
   *
   * @param typedBefore the page's fills from before the last save, which its URL may still show
   * @param savedAs the recipe that this work was saved as before
   */
  record LearningInput(
      Journal journal,
      String task,
      List<Journal.Entry> typedBefore,
      boolean offersSignIn,
      @Nullable List<String> wordings,
      @Nullable String savedAs) {}

  /** The journals of an agent's pages. */
  record Journals(List<Journal> journals) {}

  /**
   * A recipe's step. Its texts are templates, and unused fields are empty. A permission to run
   * unattended holds a digest of the steps, so a new field must be absent where it is not used.
   */
  record RunStep(
      Journal.ActionType action,
      String url,
      List<String> locators,
      Control.@Nullable Traits traits,
      String value,
      boolean irreversible,
      boolean safe,
      boolean signIn,
      Journal.@Nullable Gesture gesture,
      @Nullable SecondElement second,
      @Nullable ActionDetails details) {}

  /** The element on which a drag ends, or the control for an extraction's next page. */
  record SecondElement(List<String> locators, Control.@Nullable Traits traits) {}

  /** The effects that can come later than the end of a step's action. */
  record Awaited(boolean download, boolean message) {}

  /** A parameter's value. A secret one is never shown to the person. */
  record Input(String name, String value, @Nullable Boolean secret) {}

  /**
   * The result of a step.
   *
   * @param repaired the element that was used, if the first locator did not find it
   * @param markdown what was read
   * @param nextCursor present if there is more to read
   * @param table what was extracted
   */
  record StepTaken(
      Progress type,
      @JsonProperty("mended") @Nullable Control repaired,
      @Nullable String markdown,
      @Nullable String nextCursor,
      @Nullable Effects effects,
      @Nullable ExtractedTable table) {}

  /** The status of a step. */
  enum Progress {
    DONE,
    /** The person must perform the step. */
    NEEDS_PERSON,
    /**
     * Nothing was done: the step is not marked irreversible, but its element looks irreversible.
     */
    UNMARKED,
    /** The person had the page, and no action of theirs was observed. */
    UNTOUCHED,
    /** The step may have run. The page's URL is unchanged. */
    UNPROVEN,
    /** The step may have run, and the page has navigated since. */
    LEFT
  }

  /**
   * A page's state, and the start of the outline of its main content.
   *
   * @param refusesField whether the page marks a filled field as invalid
   * @param masked whether the latest step, or the locator, searches for text that is masked
   * @param typedInUrl whether the URL contains something that the person typed
   * @param messages those that appeared with the page's latest action, or since
   */
  record Reviewed(
      @JsonProperty("landing") PageInfo pageInfo,
      String snapshot,
      boolean found,
      boolean offersSignIn,
      boolean refusesField,
      @Nullable Boolean masked,
      @Nullable Boolean typedInUrl,
      @Nullable List<Effects.Message> messages) {}
}
