package dev.baton.recipe.matching;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class AlignmentTest {
  private static Phrase task(String text) {
    return Tokenizer.task(text, "", false);
  }

  private static Candidate<Integer> recipe(boolean writes) {
    return new Candidate<>(1, "", List.of(), writes);
  }

  @Property(seed = "1", tries = 500)
  void aFilledWordingAlignsExactlyAndGivesEachValueBack(
      @ForAll("literals") List<String> literals, @ForAll("values") List<String> values) {
    var wording = new ArrayList<String>();
    var filled = new ArrayList<String>();
    for (int at = 0; at < literals.size(); at++) {
      wording.add(literals.get(at) + " {v" + at + "}");
      filled.add(literals.get(at) + " " + values.get(at));
    }
    Phrase parsed = Tokenizer.wording(String.join(" ", wording));
    Phrase task = task(String.join(" ", filled));

    var spans = new Alignment(task, parsed, recipe(true), true).spans(1).orElseThrow();

    assertThat(
            parsed
                .positions()
                .filter(w -> parsed.get(w).isSlot())
                .mapToObj(w -> task.value(spans.get(w).from(), spans.get(w).to())))
        .containsExactlyElementsOf(
            values.stream().limit(literals.size()).map(value -> value.replace("\"", "")).toList());
  }

  @Property(seed = "2", tries = 2000)
  void anyAlignmentKeepsTheOrderAndPairsOnlyWhatFits(
      @ForAll("texts") String text, @ForAll("texts") String wording, @ForAll boolean writes) {
    Phrase parsed = Tokenizer.wording(wording);
    Phrase task = task(text);

    var spans = new Alignment(task, parsed, recipe(writes), false).spans(1).orElseThrow();

    int taken = 0;
    for (int w :
        parsed.positions().filter(at -> spans.get(at).to() > spans.get(at).from()).toArray()) {
      int from = spans.get(w).from();
      assertThat(from).isGreaterThanOrEqualTo(taken);
      taken = spans.get(w).to();
      Token word = parsed.get(w);
      assertThat(
              word.isSlot()
                  ? Slot.of(word.word(), Map.of()).fits(task, from, taken)
                  : taken == from + 1 && word.means(task.get(from), writes))
          .isTrue();
    }
  }

  @Provide
  Arbitrary<List<String>> literals() {
    return Arbitraries.of("move", "to", "from the", "in folder", "and tag")
        .list()
        .ofMinSize(1)
        .ofMaxSize(4);
  }

  @Provide
  Arbitrary<List<String>> values() {
    return Arbitraries.of("Ana", "cherry pie", "12", "C++", "a/b.txt", "\"road to. Rome\"")
        .list()
        .ofSize(4);
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "add", "create", "the", "to", "note", "notes", "Ana", "5", "\"a b\"", "end.", "{id}",
            "{text}", "{date}")
        .list()
        .ofMaxSize(8)
        .map(words -> String.join(" ", words));
  }
}
