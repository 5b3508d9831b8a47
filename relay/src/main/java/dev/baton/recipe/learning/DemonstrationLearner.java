package dev.baton.recipe.learning;

import dev.baton.access.Browser;
import dev.baton.connection.DemonstrationReports;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.FromExtension.SaveDemonstration;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Wire;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Template;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;

/** Checks a person's demonstration, and saves it as a recipe of the browser's workspace. */
public record DemonstrationLearner(RecipeSaver saver) implements DemonstrationReports {
  private static final int MAX_CHARACTERS = 1_500_000;

  @Override
  public Taught save(Browser browser, SaveDemonstration shown) {
    RecipeSaver.Saved saved =
        saver.save(browser.workspaceId(), lessonOf(shown), shown.offersSignIn(), null, null);
    Learned learned = saved.learned();
    return new Taught(
        saved.stored().id().value(),
        new FromRelay.DemonstrationSaved(
            shown.id(), learned.recipe().title(), learned.steps(), learned.warnings()));
  }

  static Lesson lessonOf(SaveDemonstration shown) {
    if (Math.max(shown.entries().size(), shown.given().size()) > Protocol.MAX_DEMONSTRATION_ENTRIES
        || shown.wordings().size() > RecipeRules.MAX_WORDINGS
        || Wire.encode(shown).length() > MAX_CHARACTERS) {
      throw new FailureException(
          ErrorCode.TOO_LARGE, "The recording is too long. Drop some steps, or teach it in parts.");
    }
    if (shown.wordings().isEmpty() || shown.wordings().get(0).isBlank()) {
      throw FailureException.invalid("Name the task.");
    }
    var given = new LinkedHashMap<String, String>();
    shown.given().forEach(each -> given.put(each.name(), each.value()));
    if (given.size() < shown.given().size()
        || !given.keySet().stream().allMatch(Template::isName)) {
      throw FailureException.invalid("Each input needs its own name of letters, digits and _.");
    }
    return new Lesson(
        Recipe.Source.LEARNED,
        shown.entries(),
        List.of(),
        shown.wordings(),
        given,
        Set.copyOf(shown.fixed()),
        Set.of());
  }
}
