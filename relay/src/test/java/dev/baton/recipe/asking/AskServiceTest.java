package dev.baton.recipe.asking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cluster.Cluster;
import dev.baton.cluster.SharedMaps;
import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.Sql;
import dev.baton.fixture.Wait;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.recipe.EnvelopeStore;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeFixture;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import dev.baton.recipe.crawling.Crawler;
import dev.baton.recipe.matching.Matcher;
import dev.baton.recipe.matching.SlowModel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AskServiceTest extends RecipeFixture {
  private static final AgentId ADA = new AgentId("ada");
  private static final String FORM = "<form action=find><input name=q></form>";
  private static final String SEARCH = "search for cherry pie";

  private AskService askService;

  @BeforeEach
  void setUp() {
    Sql.update(database, "INSERT INTO agent (id, name, token_hash) VALUES ('ada', 'ada', '')");
    matchWith(Matcher.withoutModel("it is not needed here"));
  }

  private void matchWith(Matcher matcher) {
    SharedMaps maps = Cluster.join(database, "", "", clock).maps();
    askService =
        new AskService(
            store,
            new EnvelopeStore(database, maps, clock),
            maps,
            matcher,
            crawler,
            scheduler,
            Duration.ofSeconds(2));
  }

  private CompletableFuture<Answer> begin(String where, String task, String hint, RecipeId picked) {
    SiteInput typed = SiteInput.parse(where);
    return askService.ask(
        new Question(ADA, WORKSPACE, typed, task, Question.hintOf(typed, hint), picked));
  }

  private Answer ask(String where, String task) {
    return Wait.of(begin(where, task, null, null));
  }

  private StoredRecipe save(String path, String title, String scope, RecipeHealth health) {
    return store.save(
        WORKSPACE,
        navigationRecipe(origin + path, title).withScope(PathScope.parse(scope)),
        health);
  }

  private static Recipe served(Answer answer) {
    assertThat(answer).isInstanceOf(Answer.Ok.class);
    return ((Answer.Ok) answer).envelope().recipe();
  }

  @Test
  void theFirstQuestionCrawlsAndLaterOnesDoNot() {
    site.page("/", FORM);

    var ok = (Answer.Ok) ask(origin, SEARCH);
    ask(origin, "water the plants");

    assertThat(ok.envelope().recipe().fastestPath()).isEqualTo(origin + "/find?q={query}");
    assertThat(ok.values()).containsEntry("query", "cherry pie");
    assertThat(ok.verifyMore()).isTrue();
    assertThat(site.targets()).containsExactly("/robots.txt", "/");
  }

  @Test
  void aPrivateSiteIsNotSupportedEvenIfItHasRecipes() {
    store.save(
        WORKSPACE, navigationRecipe(site.url("/?q={q}"), "search for {q}"), RecipeHealth.PROVEN);

    assertThat(ask(site.host(), SEARCH))
        .isEqualTo(new Answer.SiteNotSupported(Crawler.PRIVATE_ADDRESS_REASON));
    assertThat(site.requests).isEmpty();
  }

  @Test
  void aSiteWithNothingToLearnIsNotSupported() {
    assertThat(ask(origin, SEARCH))
        .isEqualTo(new Answer.SiteNotSupported("it answers with status 404"));
  }

  @Test
  void noMatchListsFiveCandidatesThatTheAgentCanPick() {
    List.of(
            "Open the basket",
            "Show my orders",
            "Show my invoices",
            "List the stores",
            "Open the help",
            "Show my profile")
        .forEach(title -> save("/x", title, "/", RecipeHealth.PROVEN));

    List<StoredRecipe> candidates =
        ((Answer.NoUsefulData) ask(origin, "water the plants"))
            .candidates().stream().map(Answer.Candidate::stored).toList();
    var picked =
        (Answer.Ok) Wait.of(begin(origin, "water the plants", null, candidates.get(2).id()));

    assertThat(candidates).hasSize(5).doesNotHaveDuplicates();
    assertThat(picked.envelope().recipeId()).isEqualTo(candidates.get(2).id());
    assertThat(picked.verifyMore()).isTrue();
    assertThat(Wait.of(begin(origin, "Open the basket", null, RecipeId.random())))
        .isInstanceOf(Answer.NoUsefulData.class);
  }

  @Test
  void verifyMoreIsFalseOnlyForARecentlyProvenRecipe() {
    StoredRecipe stored = save("/?q={q}", "search for {q}", "/", RecipeHealth.PROVEN);
    assertThat(((Answer.Ok) ask(origin, SEARCH)).verifyMore()).isFalse();

    advanceTime(Duration.ofDays(31));
    assertThat(((Answer.Ok) ask(origin, SEARCH)).verifyMore()).isTrue();

    for (RecipeHealth health :
        List.of(RecipeHealth.UNPROVEN, RecipeHealth.STALE, RecipeHealth.MENDED)) {
      store.setHealth(stored, health, 0);
      assertThat(((Answer.Ok) ask(origin, SEARCH)).verifyMore()).isTrue();
    }
  }

  @Test
  void aQuarantinedRecipeIsNeverServedButAnEqualOneIs() {
    StoredRecipe stored = save("/old?q={q}", "search for {q}", "/", RecipeHealth.QUARANTINED);
    assertThat(ask(origin, SEARCH)).isInstanceOf(Answer.SynthInvalid.class);
    assertThat(Wait.of(begin(origin, SEARCH, null, stored.id())))
        .isInstanceOf(Answer.SynthInvalid.class);

    site.page("/", FORM);
    Wait.of(crawler.recrawl(stored));

    assertThat(served(ask(origin, SEARCH)).source()).isEqualTo(Recipe.Source.CRAWLED);
  }

  @Test
  void aRecipeThatWasCorruptedInTheDatabaseFailsValidation() {
    save("/?q={q}", "search for {q}", "/", RecipeHealth.PROVEN);
    Sql.update(
        database,
        "UPDATE recipe_version SET body = replace(body, 'http://shop.test', 'http://other.test')");

    assertThat(ask(origin, SEARCH))
        .isEqualTo(
            new Answer.SynthInvalid("fails validation (step 1: the URL leaves the recipe's site)"));
  }

  @Test
  void searchesInTwoPartsOfASiteAreAmbiguousUntilAHintSettlesIt() {
    site.page("/", "<nav><a href=/docs/>Docs</a><a href=/blog/>Blog</a></nav>")
        .page("/docs/", FORM)
        .page("/blog/", FORM);

    assertThat(((Answer.AmbiguousScope) ask(origin, SEARCH)).options())
        .extracting(PathScope::pattern)
        .containsExactly("/docs/*", "/blog/*");

    assertThat(
            List.of(
                "/blog/*", "blog", "Shop.test:" + site.port() + "/blog/", origin + "/blog/2030?x"))
        .allSatisfy(
            hint ->
                assertThat(served(Wait.of(begin(origin, SEARCH, hint, null))).fastestPath())
                    .isEqualTo(origin + "/blog/find?q={query}"));
    assertThat(served(ask(origin + "/docs", SEARCH)).scope().pattern()).isEqualTo("/docs/*");
  }

  @Test
  void withoutAHintTheRecipeForTheWholeSiteIsMeant() {
    StoredRecipe docs = save("/docs?q={q}", "search for {q}", "/docs", RecipeHealth.PROVEN);
    StoredRecipe whole = save("/?q={q}", "search for {q}", "/", RecipeHealth.PROVEN);

    assertThat(served(ask(origin, SEARCH))).isEqualTo(whole.recipe());
    assertThat(served(ask(origin + "/docs/intro", SEARCH))).isEqualTo(docs.recipe());
  }

  @Test
  void outsideTheHintedPartOnlyAReadingRecipeIsServed() {
    StoredRecipe reading = save("/a/issues", "List the issues", "/a", RecipeHealth.PROVEN);
    store.save(
        WORKSPACE,
        navigationRecipe(origin + "/a", "Archive the project")
            .withScope(PathScope.parse("/a"))
            .withStep(0, Step.of(Step.Action.CLICK).withLocator("#archive").withIrreversible(true)),
        RecipeHealth.PROVEN);

    assertThat((Answer.Ok) ask(origin + "/b", "List the issues"))
        .matches(ok -> ok.verifyMore() && ok.envelope().recipeId().equals(reading.id()));
    assertThat(ask(origin + "/b", "Archive the project")).isInstanceOf(Answer.NoUsefulData.class);
  }

  @Test
  void aSlowFirstCrawlIsAnOutageAndTheRetryWaitsForIt() {
    var release = site.page("/", FORM).hold("/");
    var first = begin(origin, SEARCH, null, null);
    Wait.until(() -> site.targets().contains("/"));
    advanceTime(Duration.ofSeconds(3));
    var outage = (Answer.Outage) Wait.of(first);
    assertThat(outage.code()).isEqualTo(ErrorCode.SYNTH_UNAVAILABLE);

    advanceTime(Duration.ofSeconds(outage.retryAfter()));
    var retry = begin(origin, SEARCH, null, null);
    advanceTime(Duration.ofSeconds(3));
    release.complete(null);

    assertThat(served(Wait.of(retry)).fastestPath()).isEqualTo(origin + "/find?q={query}");
    assertThat(site.targets()).containsExactly("/robots.txt", "/");
  }

  @Test
  void aFullQueueIsAnOutageAtOnce() {
    site.page("/", FORM);
    try (var busy = new LoopbackSite()) {
      var release = busy.page("/robots.txt", "").hold("/robots.txt");
      var crawls =
          IntStream.range(0, Crawler.WORKERS + Crawler.QUEUE_CAPACITY)
              .mapToObj(
                  n ->
                      crawler
                          .crawl(
                              WORKSPACE,
                              SiteInput.parse("http://shop.test:" + busy.port() + "/" + n))
                          .orElseThrow())
              .toList();

      var outage = (Answer.Outage) ask(origin, SEARCH);
      assertThat(outage.code()).isEqualTo(ErrorCode.SYNTH_UNAVAILABLE);

      release.complete(null);
      crawls.forEach(Wait::of);
      advanceTime(Duration.ofSeconds(outage.retryAfter()));
      assertThat(ask(origin, SEARCH)).isInstanceOf(Answer.Ok.class);
    }
  }

  @Test
  void aQuestionHoldsNoThreadWhileTheModelLoads() {
    save("/?q={q}", "search for {q}", "/", RecipeHealth.PROVEN);
    var model = new SlowModel();
    try (Matcher matcher = model.matcher()) {
      matchWith(matcher);

      var first = begin(origin, SEARCH, null, null);
      assertThat(first).isNotDone();
      advanceTime(Duration.ofSeconds(2));
      assertThat(Wait.of(first)).isInstanceOf(Answer.Outage.class);

      advanceTime(Duration.ofSeconds(3));
      var retry = begin(origin, SEARCH, null, null);
      assertThat(retry).isNotDone();
      model.letLoad();
      assertThat(((Answer.Ok) Wait.of(retry)).byWordsAlone()).isFalse();
    }
  }

  @Test
  void anAnswerWithoutTheModelSaysSo() {
    save("/?q={q}", "search for {q}", "/", RecipeHealth.PROVEN);

    assertThat(((Answer.Ok) ask(origin, SEARCH)).byWordsAlone()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"true, /docs/,", "false, /docs/,", "true, '', /docs/*", "false, '', docs"})
  void aSectionsOwnSearchIsFoundWhateverWasAskedBefore(
      boolean rootFirst, String path, String hint) {
    String header = "<form role=search action=/all><input name=q></form>";
    site.page("/", header).page("/docs/", header + FORM);
    if (rootFirst) {
      served(ask(origin, SEARCH));
    }

    assertThat(served(Wait.of(begin(origin + path, SEARCH, hint, null))).fastestPath())
        .isEqualTo(origin + "/docs/find?q={query}");
    assertThat(served(ask(origin, SEARCH)).fastestPath()).isEqualTo(origin + "/all?q={query}");
  }

  @Test
  void aSectionWithoutItsOwnSearchIsCrawledOnce() {
    site.page("/", FORM).page("/about", "");
    Recipe whole = served(ask(origin, SEARCH));

    assertThat(served(ask(origin + "/about", SEARCH))).isEqualTo(whole);
    assertThat(served(ask(origin + "/about", SEARCH))).isEqualTo(whole);
    assertThat(site.targets()).containsOnlyOnce("/about");
  }

  @Test
  void anImportedRecipeThatFitsWaitsForNoCrawl() {
    Recipe search = navigationRecipe(origin + "/?q={q}", "search for {q}");
    store.save(
        WORKSPACE,
        Recipe.of(
            search.site(),
            Recipe.Source.IMPORTED,
            search.title(),
            search.parameters(),
            search.steps()),
        RecipeHealth.UNPROVEN);

    served(ask(origin + "/docs/", SEARCH));

    assertThat(site.requests).isEmpty();
  }

  @Test
  void twoSearchesOnAPageEachMatchTheirOwnWording() {
    site.page(
        "/",
        "<form action=/stores><input name=q placeholder='Find a store'></form><form role=search action=/all><input name=q></form>");

    assertThat(served(ask(origin, SEARCH)).fastestPath()).isEqualTo(origin + "/all?q={query}");
    assertThat(List.of("search the stores for Leeds", "find a store in Leeds"))
        .allSatisfy(
            task ->
                assertThat(served(ask(origin, task)).fastestPath())
                    .isEqualTo(origin + "/stores?q={query}"));
  }
}
