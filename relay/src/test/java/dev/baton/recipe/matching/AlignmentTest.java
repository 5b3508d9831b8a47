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
    return new Phrase(text, Tokenizer.ofTask(text, "", false));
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
    var parsed = ParsedWording.of(String.join(" ", wording), List.of(), Map.of());
    Phrase task = task(String.join(" ", filled));

    Alignment alignment = Alignment.of(task, parsed, true, true, 1).orElseThrow();

    assertThat(
            parsed
                .phrase()
                .positions()
                .filter(w -> parsed.phrase().get(w).isSlot())
                .mapToObj(w -> task.value(alignment.from(w), alignment.to(w))))
        .containsExactlyElementsOf(
            values.stream().limit(literals.size()).map(value -> value.replace("\"", "")).toList());
  }

  @Property(seed = "2", tries = 2000)
  void anyAlignmentKeepsTheOrderAndPairsOnlyWhatFits(
      @ForAll("texts") String text, @ForAll("texts") String wording, @ForAll boolean writes) {
    var parsed = ParsedWording.of(wording, List.of(), Map.of());
    Phrase task = task(text);

    Alignment alignment = Alignment.of(task, parsed, writes, false, 1).orElseThrow();

    int taken = 0;
    for (int w : parsed.phrase().positions().filter(alignment::isAligned).toArray()) {
      int from = alignment.from(w);
      assertThat(from).isGreaterThanOrEqualTo(taken);
      taken = alignment.to(w);
      Token word = parsed.phrase().get(w);
      assertThat(
              word.isSlot()
                  ? parsed.slotAt(w).fits(task, from, taken, writes)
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
