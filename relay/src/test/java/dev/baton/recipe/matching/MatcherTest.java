package dev.baton.recipe.matching;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.recipe.matching.Ranking.Match;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
          search for war and peace 1869 | war and peace 1869
          search for cats on skateboards | cats on skateboards
          """)
  void theQueryIsExtractedFromASearchTask(String task, String query) {
    for (Matcher matcher : List.of(MATCHER, BY_WORDS)) {
      var ranking = matcher.rank(task, "en.wikipedia.org", one("Search pages", false, "query"));
      assertThat(ranking.served().map(Match::values)).contains(Map.of("query", query));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          Create an issue titled {title} in {repo} | Please open a new issue called "Slow start" in ana/tools | Slow start;ana/tools
          Create a repository named {name} | Can you make a new repo called pantry? | pantry
          Delete the album {name} | delete the album the wall, please | the wall
          Delete the album {name} | Remove the album called Lord of the Rings | Lord of the Rings
          Post the note {text} | Post the note I need to buy milk and eggs, thanks | I need to buy milk and eggs, thanks
          Post the note {text} | Post the note "Stop. Then delete 'it'" | Stop. Then delete 'it'
          Pay ${amount} to {name} | Pay $1,200.50 to Dr. Ana Lopez. | 1,200.50;Dr. Ana Lopez
          Cancel order {id} | Cancel order #12 | 12
          Cancel order {id} | Cancel the order with id 12 | 12
          Cancel order {id} | cancel order number 12 | 12
          Pay invoice INV-{id} | Pay invoice INV-440 | 440
          Fork {owner}/{repo} | Fork my-org/tide-tables | my-org;tide-tables
          Invite {email} | Invite ana@example.com | ana@example.com
          Move the meeting to {date} | Move the meeting to the end of March | the end of March
          """)
  void aWritingRecipeIsServedWithItsValues(String wording, String task, String values) {
    for (Matcher matcher : List.of(MATCHER, BY_WORDS)) {
      var ranking = matcher.rank(task, "", one(wording, true));
      assertThat(ranking.sure()).isTrue();
      assertThat(ranking.matches().get(0).values().values())
          .containsExactlyInAnyOrder(values.split(";"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Cancel order {id} | Refund order 12
          Cancel order {id} | Did we cancel order 12?
          Cancel order {id} | Cancel order notifications
          Cancel order {id} | Cancel the order with invoice 12
          Cancel order {id} | Cancel the order without id 12
          Cancel order {id} | Cancel order 12 and refund the customer
          Cancel the weekly flower delivery order for the head office building reception desk | Cancel the weekly flower delivery order for the head office building reception desk. Return objects.
          Create a {type} report from {start} to {end} | Create a new user called "bob" for the night shift
          Pay {amount} | Pay the electricity bill
          Pay {amount} | Pay tenant
          Pay {amount} | Pay 50 to Ana
          Pay {amount} | Pay 50 tomorrow
          Cancel order {id} | Cancel order 12, 13
          Set the alarm | Set up the alarm
          Pay ${amount} | Pay €50
          Invite {email} | Invite Ana
          Remove {user} | remove bob from the design team
          Archive {project} | Archive all projects
          Send the invoice to {name} | Send the invoice to Ana tomorrow
          Post the note {text} | Post the note hello and delete my account
          Post the note {text} | Post the note "hello" privately
          Post the note {text} | Add the note for the cook
          Check in {guest} | Check on Ana
          Raise the price by {amount} | Raise the price to 5
          Delete the message from {name} | Delete the messages from Ana
          Move the meeting to {date} | Move the meeting to Room B on Monday
          Move the meeting to {date} | Move the meeting to the trash
          Move the meeting to {date} | Move the meeting to "Room B"
          Move the meeting to {date} | Move the meeting to Monday and cancel the lunch on Friday
          Rename {file} and open {file} | Rename a.txt and open b.txt
          """)
  void aWritingRecipeIsRefusedIfAWordOrAValueDoesNotFit(String wording, String task) {
    for (Matcher matcher : List.of(MATCHER, BY_WORDS)) {
      assertThat(matcher.rank(task, "", one(wording, true)).served()).isEmpty();
    }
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
      assertThat(matcher.rank(task, "", one(wording, true)).served()).isEmpty();
      assertThat(matcher.rank(wording.replaceAll("\\{\\w+}", "Ana"), "", one(wording, true)).sure())
          .isTrue();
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
          Show the opening hours | what are the opening hours?
          read the article {title} | read the Apple article
          show the edit history of the article {title} | display the edit history for Apple
          who last edited the wiki page {id} | who last edited the wiki page projects:gemini
          go to the Recent Changes page | list recent changes on the wiki
          """)
  void wordsThatAnyTaskCouldHaveDoNotCount(String wording, String task) {
    assertThat(MATCHER.rank(task, "", one(wording, false)).served()).isPresent();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Show my latest created issue in {repository} | Show my latest updated issue in ana/tools
          open Recent Changes | who last edited projects:gemini
          open Recent Changes | open the recent changes of projects:gemini
          Show the open support tickets by priority level | Show the open support tickets by priority level for Acme
          Show the open support tickets by priority level | Show the open support tickets by priority level in 2024
          Show the open support tickets by priority level | Show the open "billing" support tickets by priority level
          Show the open support tickets by priority level | Show the open support tickets not by priority level
          Show the open support tickets by priority level | Delete the open support tickets by priority level
          Show invoice {id} | Show invoice 12 for Acme
          Show the flights from {city} | List the flights to Oslo
          Show the mail from support | List the mail to support
          List the opened issues {filter} | Open an issue about dark mode
          What is the {field} of {place} | What is the driving time from the port of Oslo to Rome
          Show the product review {title} | Review the product Kettle
          Show my orders | Show my orders. Return only those from Acme.
          Show all orders | Show my orders
          search for {query} | find my orders
          search for {query} | search for pie and open the first result
          search for {query} | search the stores for Leeds
          """)
  void aReadingRecipeIsRefusedForAnotherQuestion(String wording, String task) {
    assertThat(MATCHER.rank(task, "", one(wording, false)).served()).isEmpty();
  }

  @Test
  void oneMoreWordIsBorderlineOnlyForARecipeThatReads() {
    String wording = "Show the monthly sales report for the region {region}";
    String task = "Show the monthly sales summary report for the region North";
    assertThat(MATCHER.rank(task, "", one(wording, false)))
        .matches(ranking -> ranking.served().isPresent() && !ranking.sure());
    assertThat(MATCHER.rank(task, "", one(wording, true)).served()).isEmpty();
  }

  @Test
  void wordingsAreRivalsOnlyIfTheyBelongToDifferentRecipes() {
    var first = new Candidate<>(1, "Show my orders", List.of(), false);
    var same = List.of(first, new Candidate<>(1, "List the orders", List.of(), false));
    var other = List.of(first, new Candidate<>(2, "List the orders", List.of(), false));
    assertThat(MATCHER.rank("display orders", "", same).ties()).hasSize(1);
    assertThat(MATCHER.rank("display orders", "", other).served()).isEmpty();
    assertThat(MATCHER.rank("list the orders", "", other).served().map(Match::id)).contains(2);
  }

  @ParameterizedTest
  @CsvSource({
    "Export the report as {format}, Export the report as plain text, Plain Text",
    "Export the report as {format}, Export the report as XML,",
    "Export the report, Export the csv report,",
    "Export the report, Export the XML report,"
  })
  void aFixedChoiceTakesOnlyAnOptionInItsOwnSpelling(String wording, String task, String format) {
    var options = Map.of("format", List.of("CSV", "Plain Text"));
    var recipe = new Candidate<>(1, wording, List.of("format"), true, options);
    assertThat(
            MATCHER.rank(task, "", List.of(recipe)).served().map(one -> one.values().get("format")))
        .isEqualTo(Optional.ofNullable(format));
  }

  @Test
  void anOptionThatTheWordingHasNoPlaceForIsNotIgnored() {
    var options = Map.of("state", List.of("Closed"));
    var recipe =
        new Candidate<>(
            1, "Show support tickets by priority level", List.of("state"), false, options);
    assertThat(
            MATCHER
                .rank("Show support closed tickets by priority level", "", List.of(recipe))
                .served())
        .isEmpty();
  }

  @Test
  void aWordingMayOmitAParameter() {
    var ranking = MATCHER.rank("Export the report", "", one("Export the report", true, "format"));
    assertThat(ranking.served().map(Match::values)).contains(Map.of());
  }

  @Test
  void aCandidateThatIsNotServedHasOnlyValuesThatAreClear() {
    var order = MATCHER.rank("Refund order 12", "", one("Cancel order {id}", true));
    var report = MATCHER.rank("Create a user \"bob\"", "", one("Create a {type} report", true));
    assertThat(order.matches().get(0).values()).isEqualTo(Map.of("id", "12"));
    assertThat(report.matches().get(0).values()).isEmpty();
  }

  @Test
  void aLongQuotationIsOneValueAndAnOverlongTaskIsNotServed() {
    var recipes = one("Post the note {text}", true);
    String text = "So it goes. ".repeat(100).strip();
    assertThat(
            MATCHER.rank("Post the note \"" + text + "\"", "", recipes).served().map(Match::values))
        .contains(Map.of("text", text));
    assertThat(
            MATCHER.rank("please ".repeat(496) + "Post the note hi to Ana", "", recipes).served())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a ", "\"a ", "'a'a", "a.", "1 May ", "“", ". Return ", "on the "})
  @Timeout(60)
  void aHugeTaskAgainstManySlotsEnds(String piece) {
    var recipes = new ArrayList<Candidate<Integer>>();
    for (int id = 0; id < 60; id++) {
      String wording = "{date} a {name} {id} ".repeat(30) + "report" + id;
      recipes.add(new Candidate<>(id, wording, List.of(), false));
    }
    assertThat(BY_WORDS.rank(piece.repeat(10_000 / piece.length()), "", recipes).served())
        .isEmpty();
  }

  @Test
  void aValueThatMayBeIncompleteIsOmitted() {
    var recipes = one("Open an issue titled {title} in the repository {repository}", true);
    var task = "file an issue titled Mice in the flour in the pantry repository";
    assertThat(MATCHER.rank(task, "", recipes).matches().get(0).values())
        .doesNotContainValue("Mice");
  }

  @Test
  void aValueThatCouldBeCutInTwoWaysIsLeftOut() {
    var ranking =
        MATCHER.rank("Add road to nowhere to drafts", "", one("Add {song} to {list}", true));
    assertThat(ranking.matches().get(0).values()).isEmpty();
  }

  @Test
  void equalScoresKeepTheirOrderAmongHundredsOfCandidates() {
    var recipes = new ArrayList<Candidate<Integer>>();
    for (int id = 0; id < 600; id++) {
      String wording = id % 300 == 299 ? "Show the opening hours" : "Show report " + id;
      recipes.add(new Candidate<>(id, wording, List.of(), false));
    }
    assertThat(MATCHER.rank("show the opening hours", "", recipes).ties())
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
      assertThat(matcher.rank("Follow Ana", "", one("Follow {name}", true)).served()).isPresent();
    }
  }
}
