package dev.baton.recipe.files;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.failure.FailureException;
import dev.baton.protocol.Journal.Entry;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.recipe.files.RecordedStep.Kind;
import dev.baton.recipe.files.RecordedStep.Refusal;
import dev.baton.recipe.learning.JournalValues;
import dev.baton.recipe.learning.Learned;
import dev.baton.recipe.learning.Lesson;
import dev.baton.recipe.learning.RecipeLearner;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Imports a Chrome DevTools Recorder recording, by giving the learner its steps as a journal. */
final class Recording {
  /** Shorter texts turn up in selectors and URLs by chance. */
  private static final int MIN_WITHHELD_LENGTH = 3;

  private Recording() {}

  static boolean isRecording(JsonNode item) {
    return !item.has("site") && item.path("steps").isArray();
  }

  static ImportEntry read(String place, JsonNode json) {
    try {
      return learn(place, json);
    } catch (Refusal refusal) {
      return new ImportEntry.Unusable(place + ", step " + refusal.number, refusal.reason);
    } catch (FailureException refused) {
      return new ImportEntry.Unusable(place, refused.failure().message());
    }
  }

  private static ImportEntry learn(String place, JsonNode json) {
    var warnings = new ArrayList<String>();
    BiConsumer<Integer, String> warn =
        (number, message) -> warnings.add("Recorded step " + number + ": " + message);
    var typed = new ArrayList<String>();
    List<RecordedStep> steps =
        SecretForms.collapse(RecordingReader.read(json.path("steps"), warn), typed);
    if (steps.isEmpty() || steps.get(0).kind() != Kind.NAVIGATE) {
      return new ImportEntry.Unusable(place, "it does not start by navigating to a site");
    }
    steps.stream()
        .filter(step -> step.kind() == Kind.TYPING)
        .forEach(step -> typed.add(step.value()));
    typed.removeIf(text -> text.strip().length() < MIN_WITHHELD_LENGTH);
    var withheld = new JournalValues(Map.of(), typed);
    List<Entry> journal = RecordedJournal.of(steps, withheld, warn);
    String title =
        Normalizer.normalize(json.path("title").asText(""), Normalizer.Form.NFC)
            .replaceAll("(?U)[\\p{Cc}\\s]+", " ")
            .strip();
    Learned learned =
        RecipeLearner.learn(
            Lesson.of(Recipe.Source.IMPORTED, journal, withheld.redact(title), Map.of()));
    learned.warnings().forEach(text -> warnings.add(text.replaceFirst("^Step", "Recipe step")));
    Recipe recipe = learned.recipe();
    // The Recorder misses a URL that a script sets, so only a page load shows where the task ends.
    var changes = steps.stream().filter(RecordedStep::mayChangePage).toList();
    boolean endsWithLoad = changes.get(changes.size() - 1).loaded() != null;
    if (recipe.parameterNames().equals(List.of(SearchWording.QUERY))
        && recipe.fastestPath() != null
        && Template.namesIn(recipe.title()).isEmpty()) {
      recipe = recipe.withWordings(List.of(recipe.title(), SearchWording.PLAIN_WORDING));
    }
    return ImportEntry.of(place, endsWithLoad ? recipe : recipe.withLastPage(null), warnings);
  }
}
