package dev.baton.recipe.matching.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.evaluation.Inputs.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EvaluationTest {
  private static final String ROW = "{\"site\":\"a\",\"template_id\":1,\"intent\":\"Go\"}\r\n";

  @Test
  void aFileMayHaveAByteOrderMarkAndWindowsLineEnds(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("tasks"), (char) 0xFEFF + ROW + ROW);
    assertThat(Inputs.examples(file, "intent")).hasSize(2);
  }

  @Test
  void siteNamesAreNormalised(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("tasks"), ROW + ROW.replace("\"a\"", "\" A. \""));
    assertThat(Inputs.examples(file, "intent")).extracting(Example::site).containsExactly("a", "a");
  }

  @Test
  void aJsonArrayIsRefusedWithTheFormThatIsNeeded(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("tasks"), "[\n" + ROW + "]");
    assertThatThrownBy(() -> Inputs.examples(file, "intent"))
        .hasMessageContaining("one JSON object a line");
  }

  @Test
  void aBadRowIsNamedByItsLine(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("tasks"), ROW + "{\"site\":\"a\"}");
    assertThatThrownBy(() -> Inputs.examples(file, "intent"))
        .hasMessageContainingAll("line 2", "template_id");
  }

  @Test
  void aSplitStoresOneExampleOfSevenTemplatesInTenAndAsksTheRest() {
    List<Example> tasks =
        IntStream.range(0, 30)
            .mapToObj(i -> new Example("a", "t" + i / 3, "Show " + i, Map.of("n", "" + i), ""))
            .toList();
    Split split = Split.of(tasks, Example::template, 1).get(0);
    assertThat(split.stored()).hasSize(7).allMatch(one -> one.wording().equals("Show {n}"));
    assertThat(split.asked()).hasSize(23);
  }

  @Test
  void anOppositeCountsIfItIsServedUnlessOnlyItsValuesAreExchanged() {
    var user = Map.of("user", "Ana");
    var places = Map.of("old", "Rome", "new", "Oslo");
    var pairs =
        List.of(
            new Inputs.Opposite("Follow Ana", user, "Unfollow Ana"),
            new Inputs.Opposite("Follow Ana", user, "Follow Ben"),
            new Inputs.Opposite("Replace Rome with Oslo", places, "Replace Rome with Oslo"),
            new Inputs.Opposite("Replace Rome with Oslo", places, "Replace Oslo with Rome"));
    assertThat(new Evaluation(Matcher.withoutModel("not wanted")).evaluateOpposites(pairs))
        .isEqualTo(new Evaluation.Opposites(4, 2, 1));
  }
}
