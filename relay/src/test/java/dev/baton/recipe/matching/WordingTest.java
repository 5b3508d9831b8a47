package dev.baton.recipe.matching;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.recipe.matching.Ranking.Match;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;

class WordingTest {
  private static final Matcher MATCHER = Matcher.withoutModel("not wanted");

  @Example
  void aValueIsReplacedInAnyCaseButNotInsideAWord() {
    assertThat(Wording.of("Start a page on ART", Map.of("topic", "art")))
        .isEqualTo("Start a page on {topic}");
  }

  @Example
  void aValueThatTheTaskSpellsDifferentlyIsReplaced() {
    assertThat(Wording.of("Search for cherry pie", Map.of("query", "Cherry_pie")))
        .isEqualTo("Search for {query}");
  }

  @Example
  void privateTextIsRemovedEvenIfItWasNotTyped() {
    assertThat(Wording.of("Sign in as ana@example.com with password hunter2", Map.of()))
        .isEqualTo("Sign in as … with password …");
  }

  @Example
  void aListThatTheTaskSpellsDifferentlyBecomesOneSlot() {
    assertThat(Wording.of("Invite Ana and Ben and log out", Map.of("users", "Ana, Ben")))
        .isEqualTo("Invite {users} and log out");
  }

  @Example
  void aWordingNamesAValueIfAnythingButItsSlotsLooksLikeOne() {
    assertThat(
            List.of(
                "Post \"hello\"",
                "Cancel order 12",
                "Invite ana@example.com",
                "Open example.com/a",
                "Edit projects:gemini",
                "Pay {amount} to Ana"))
        .allMatch(Wording::namesValue);
    assertThat(
            List.of(
                "Post \"{text}\" in {folder2}",
                "Show what I ordered. Don't pay",
                "Fork {owner}/{repo}"))
        .noneMatch(Wording::namesValue);
  }

  @Property(seed = "1", tries = 200)
  void matchingATaskToItsOwnWordingRecoversTheValue(
      @ForAll @NumericChars @StringLength(min = 1, max = 30) String digits) {
    String value = "Q" + digits;
    String task = "Rename the album " + value + " now";
    String wording = Wording.of(task, Map.of("album", value));
    assertThat(wording).isEqualTo("Rename the album {album} now");
    var ranking = MATCHER.rank(task, "", List.of(new Candidate<>(1, wording, List.of(), true)));
    assertThat(ranking.served().map(Match::values)).contains(Map.of("album", value));
  }

  @Property(seed = "2", tries = 3000)
  void anyTextGetsOnlyValuesOfItsOwn(
      @ForAll("texts") String task, @ForAll("texts") String wording, @ForAll boolean writes) {
    var ranking =
        MATCHER.rank(task, "", List.of(new Candidate<>(1, wording, List.of("q"), writes)));
    assertThat(ranking.matches().get(0).values().values()).allMatch(task::contains);
    assertThat(writes && ranking.served().isPresent() && !ranking.sure()).isFalse();
    assertThat(Wording.of(task, Map.of("v", wording + "x"))).doesNotContain("{q}");
  }

  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "search ",
            "look up ",
            "for ",
            "me ",
            "on ",
            "the ",
            "add ",
            "not ",
            "and ",
            "turn ",
            "issue ",
            "called ",
            "Ana",
            "5",
            "{q}",
            "{",
            "\"",
            "'",
            ". ",
            ", ",
            "(",
            " ",
            "東",
            "😀")
        .list()
        .ofMaxSize(9)
        .map(words -> String.join("", words));
  }
}
