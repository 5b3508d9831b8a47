package dev.baton.recipe.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MatcherTest {
  private static final Matcher MATCHER = Matcher.withModel();
  private static final Matcher BY_WORDS = Matcher.withoutModel("not wanted");
  private static final Duration LOAD_TIMEOUT = Duration.ofMinutes(2);

  @BeforeAll
  static void load() {
    assertThat(MATCHER.model()).succeedsWithin(LOAD_TIMEOUT).isEqualTo(new ModelState.Ready());
  }

  @AfterAll
  static void close() {
    MATCHER.close();
  }

  private static List<Candidate<String>> one(String wording, boolean writes, String... names) {
    return List.of(new Candidate<>(wording, wording, List.of(names), writes));
  }

  @Test
  void theTokenizerThatContactsOutsideHostsIsAbsent() {
    for (String name :
        List.of("ai.djl.Model", "ai.djl.huggingface.tokenizers.HuggingFaceTokenizer")) {
      assertThatThrownBy(() -> Class.forName(name, false, getClass().getClassLoader()))
          .isInstanceOf(ClassNotFoundException.class);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          search for cherry pie | cherry pie
          look up cherry pie on Wikipedia | cherry pie
          Search the wiki for "C++ (language)", please | C++ (language)
          find articles about Attack on Titan | Attack on Titan
          search for cats on skateboards | cats on skateboards
          """)
  void theQueryIsExtractedFromASearchTask(String task, String query) {
    for (Matcher matcher : List.of(MATCHER, BY_WORDS)) {
      var ranking = matcher.rank(task, "en.wikipedia.org", one("Search pages", false, "query"));
      assertThat(ranking.served().map(Match::values)).contains(Map.of("query", query));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Create an issue titled Slow start in ana/tools",
    "Please open a new issue in ana/tools called \"Slow start\"",
    "File a bug in ana/tools with the title Slow start"
  })
  void valuesAreReadInOtherWordsAndAnotherOrder(String task) {
    var recipes =
        one("Create an issue titled {title} in {repository}", true, "title", "repository");
    assertThat(MATCHER.rank(task, recipes).served().map(Match::values))
        .contains(Map.of("title", "Slow start", "repository", "ana/tools"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Enable alerts for {name} | Disable alerts for Ana
          Turn the alerts on for {name} | Turn the alerts off for Ana
          Follow {name} | Stop following Ana
          Send the invoice to {name} | Don't send the invoice to Ana
          Make the album {name} public | Make the album Rome private
          Mark the mail from {name} as read | Mark the mail from Ana as unread
          Move {name} from savings to checking | Move 50 from checking to savings
          Delete the issue {name} | Delete the comment on issue 5
          Clock in at {name} | Clock out at Depot
          Transfer the balance to {name} | Transfer the balance from Ana
          Follow {name} | Follow Ana no more
          Close issue 5 | Close issue 7
          Archive the album {name} | Show the album Rome
          Vote for the plan {name} | Vote against the plan Rome
          Mark the student {name} present for the class | Mark the student Ana absent for the class
          Mark the run {name} of the build as passed | Mark the run 12 of the build as failed
          Delete the messages from {name} | Delete the starred messages from Ana
          Make {name} an admin | Make Ana stop being an admin
          Create an issue {issue} in {repo} | Set up a new repository with the name tools
          """)
  void aWritingRecipeIsRefusedForAnotherIntent(String wording, String task) {
    for (Matcher matcher : List.of(MATCHER, BY_WORDS)) {
      assertThat(matcher.rank(task, one(wording, true)).confidence()).isEqualTo(Confidence.NONE);
      assertThat(
              matcher.rank(wording.replaceAll("\\{\\w+}", "Ana"), one(wording, true)).confidence())
          .isEqualTo(Confidence.SURE);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Show my invoices | Open the page with the list of my invoices
          What is the total of order {number}? | Get the total of order 7. Return a number (e.g., 10.99) only.
          List the pages that link to {title} | what links to Apple
          """)
  void wordsThatAnyTaskCouldHaveDoNotCount(String wording, String task) {
    assertThat(MATCHER.rank(task, one(wording, false)).served()).isPresent();
  }

  @Test
  void aReadingRecipeIsRefusedForAnotherKindOfThing() {
    var recipes = one("Show my latest created issue in {repository}", false);
    assertThat(MATCHER.rank("Show my latest updated issue in ana/tools", recipes).served())
        .isEmpty();
  }

  @Test
  void aLabelMayBeLeftOutAndAValueMayHoldAVerb() {
    var milestone = one("Add the milestone {title} to the repository {repository}", true);
    assertThat(MATCHER.rank("add a milestone called Lent to pantry", milestone).served())
        .map(Match::values)
        .contains(Map.of("title", "Lent", "repository", "pantry"));
    assertThat(
            MATCHER
                .rank("write a note saying buy milk", one("Post the note {text}", true))
                .served())
        .map(Match::values)
        .contains(Map.of("text", "buy milk"));
  }

  @Test
  void aValueThatMayBeIncompleteIsOmitted() {
    var recipes = one("Open an issue titled {title} in the repository {repository}", true);
    var task = "file an issue titled Mice in the flour in the pantry repository";
    assertThat(MATCHER.rank(task, recipes).matches().get(0).values()).doesNotContainValue("Mice");
  }

  @Test
  void aParaphraseWithNoWordInCommonIsFoundOnALargeSite() {
    var recipes = new ArrayList<Candidate<Integer>>();
    for (int id = 0; id < 100; id++) {
      String wording = id == 99 ? "Show the weather forecast" : "Show report " + id;
      recipes.add(new Candidate<>(id, wording, List.of(), false));
    }
    assertThat(MATCHER.rank("is it going to rain?", recipes).matches().get(0).id()).isEqualTo(99);
  }

  @Test
  void aValueThatCouldBeCutInTwoWaysIsLeftOut() {
    var ranking = MATCHER.rank("Add road to nowhere to drafts", one("Add {song} to {list}", true));
    assertThat(ranking.matches().get(0).values()).isEmpty();
  }

  @Test
  void equalScoresKeepTheirOrderAmongHundredsOfCandidates() {
    var recipes = new ArrayList<Candidate<Integer>>();
    for (int id = 0; id < 600; id++) {
      String wording = id % 300 == 299 ? "Show the opening hours" : "Show report " + id;
      recipes.add(new Candidate<>(id, wording, List.of(), false));
    }
    assertThat(MATCHER.rank("show the opening hours", recipes).ties())
        .extracting(Match::id)
        .containsExactly(299, 599);
  }

  @Test
  void aModelThatCannotLoadSaysWhyAndMatchingGoesOn() {
    var release = new CountDownLatch(1);
    var model =
        new ModelLoader(
            () -> {
              release.await();
              throw new UnsatisfiedLinkError("no such platform");
            });
    try (var matcher = new Matcher(model)) {
      boolean wasLoading = !matcher.model().isDone();
      release.countDown();
      assertThat(wasLoading).isTrue();
      assertThat(matcher.model())
          .succeedsWithin(LOAD_TIMEOUT)
          .isEqualTo(
              new ModelState.Unavailable("java.lang.UnsatisfiedLinkError: no such platform"));
      assertThat(matcher.rank("Follow Ana", one("Follow {name}", true)).served()).isPresent();
    }
  }
}
