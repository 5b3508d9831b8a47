package dev.baton.recipe.matching.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.ModelState;
import dev.baton.recipe.matching.evaluation.Inputs.Example;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the matcher to its targets on the frozen set. Never tune the matcher on that set. */
class HeldOutTest {
  private static final Path FOLDER = Path.of("src/eval/held-out");

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theTargetsAreMet(boolean withModel) {
    try (Matcher matcher = withModel ? Matcher.withModel() : Matcher.withoutModel("not wanted")) {
      assertThat(matcher.model())
          .succeedsWithin(Duration.ofMinutes(2))
          .matches(state -> (state instanceof ModelState.Ready) == withModel);
      var evaluation = new Evaluation(matcher);

      List<Map<String, Object>> rows =
          evaluation.figures(
              "unmerged",
              Example::template,
              Inputs.examples(FOLDER.resolve("tasks.jsonl"), "intent"),
              Inputs.examples(FOLDER.resolve("paraphrases.jsonl"), "task"),
              20);

      assertThat(rows).extracting("wording").containsExactly("same", "reworded", "paraphrase");
      assertThat((double) rows.get(0).get("rightly_served")).isGreaterThanOrEqualTo(93);
      assertThat((double) rows.get(1).get("offered")).isGreaterThanOrEqualTo(97);
      for (Map<String, Object> row : rows) {
        assertThat((double) row.get("wrongly_served")).as("%s", row).isLessThanOrEqualTo(0.5);
        assertThat((double) row.get("absent_served")).as("%s", row).isLessThanOrEqualTo(2);
      }
      var opposites = Inputs.opposites(FOLDER.resolve("opposites.jsonl"));
      assertThat(evaluation.evaluateOpposites(opposites).served()).isZero();
    }
  }
}
