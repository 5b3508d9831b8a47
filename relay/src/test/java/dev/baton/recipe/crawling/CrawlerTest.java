package dev.baton.recipe.crawling;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.Wait;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeFixture;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.SiteInput;
import dev.baton.recipe.StoredRecipe;
import dev.baton.url.WebUrl;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrawlerTest extends RecipeFixture {
  private static final String FORM = "<form action=/search><input name=q></form>";
  private static final String LINK =
      "<link rel=search type=application/opensearchdescription+xml href=/os.xml>";

  private CompletableFuture<CrawlResult> begin(String start) {
    return crawler.crawl(WORKSPACE, SiteInput.parse(start)).orElseThrow();
  }

  private CrawlResult crawl() {
    return Wait.of(begin(origin));
  }

  private void describe(String prologue, String template) {
    site.file(
        "/os.xml",
        "text/xml",
        (prologue
                + "<OpenSearchDescription><Url type='text/html' template='"
                + template
                + "'/></OpenSearchDescription>")
            .getBytes(UTF_8));
  }

  @Test
  void aFormOnEveryPageIsOneRecipeAndOthersBelongToTheirPartOfTheSite() {
    site.page("/", FORM + "<nav><a href=/docs/>Docs</a><a href=/logout>Bye</a></nav>")
        .page("/docs/", FORM + "<form action=find><input name=q></form>");

    assertThat(crawl().pages()).isEqualTo(2);

    assertThat(recipes())
        .extracting(recipe -> recipe.scope().pattern(), Recipe::fastestPath)
        .containsExactly(
            tuple("/*", origin + "/search?q={query}"),
            tuple("/*", origin + "/docs/"),
            tuple("/docs/*", origin + "/docs/find?q={query}"));
    assertThat(site.targets()).containsExactly("/robots.txt", "/", "/docs/");
    assertThat(site.requests).extracting(LoopbackSite.Request::method).containsOnly("GET");
  }

  @Test
  void aDeclaredSearchTakesTheStepsOfItsForm() {
    site.page("/", LINK + FORM);
    describe("", "/search?from=os&amp;q={searchTerms}");

    crawl();

    assertThat(recipes())
        .singleElement()
        .extracting(Recipe::fastestPath, recipe -> recipe.steps().size())
        .containsExactly(origin + "/search?from=os&q={query}", 3);
  }

  @Test
  void xmlEntitiesAreNeitherFetchedNorExpanded() {
    site.page("/", LINK);
    describe(
        "<!DOCTYPE d SYSTEM '"
            + origin
            + "/dtd' [<!ENTITY out SYSTEM '"
            + origin
            + "/entity'><!ENTITY a 'grown'><!ENTITY b '&a;&a;'>]>",
        "/s?q={searchTerms}&amp;x=&b;");

    crawl();

    assertThat(site.targets()).containsExactly("/robots.txt", "/", "/os.xml");
    assertThat(recipes()).singleElement().asString().doesNotContain("grown");
  }

  @Test
  void robotsTxtIsObeyedAlsoAfterARedirect() {
    site.file("/robots.txt", "text/plain", "User-agent: baton\nDisallow: /private".getBytes(UTF_8));
    site.page(
            "/", "<nav><a href=/private/a>A</a><a href=/b>B</a><a rel=nofollow href=/c>C</a></nav>")
        .redirect("/b", "/private/b");

    crawl();

    assertThat(site.targets()).containsExactly("/robots.txt", "/", "/b");
  }

  @Test
  void aSiteIsNotCrawledIfRobotsTxtForbidsItOrFails() {
    site.page("/", FORM)
        .file("/robots.txt", "text/plain", "User-agent: *\nDisallow: /".getBytes(UTF_8));
    assertThat(crawl().obstacle()).contains("robots.txt");

    site.on("/robots.txt", exchange -> exchange.sendResponseHeaders(503, -1));
    assertThat(crawl().obstacle()).contains("503");

    assertThat(site.targets()).containsOnly("/robots.txt");
  }

  @Test
  void aCrawlDelayStopsTheCrawlAfterTheFirstPage() {
    site.page("/", "<nav><a href=/a>A</a></nav>")
        .file("/robots.txt", "text/plain", "User-agent: *\nCrawl-delay: 1000".getBytes(UTF_8));

    crawl();

    assertThat(site.targets()).containsExactly("/robots.txt", "/");
  }

  @Test
  void noHopLeadsToAPrivateHostThatWasNotNamed() {
    String unnamed = "http://inner.shop.test:" + site.port();
    site.redirect("/robots.txt", site.url("/reached")).redirect("/", unnamed + "/reached");

    assertThat(crawl().obstacle()).isEqualTo(Crawler.PRIVATE_ADDRESS_REASON);
    assertThat(Wait.of(begin(unnamed)).obstacle()).isEqualTo(Crawler.PRIVATE_ADDRESS_REASON);

    assertThat(site.targets()).containsExactly("/robots.txt", "/");
  }

  @Test
  void loopsAndEndlessSitesEndAtTheBudget() {
    site.redirect("/", "/a").redirect("/a", "/");
    assertThat(crawl().obstacle()).contains("loop");

    site.on(
            "*",
            exchange ->
                LoopbackSite.send(
                    exchange,
                    "text/html",
                    "<nav><a href=a/>A</a><a href=b/>B</a><a href=c/>C</a><a href=d/>D</a></nav>"
                        .getBytes(UTF_8)))
        .redirect("/", "/start/");
    assertThat(crawl().pages()).isEqualTo(Crawl.MAX_PAGES);
  }

  @Test
  void aHugePageIsReadAsFarAsTheLimit() {
    site.page(
        "/", FORM + " ".repeat(Fetcher.MAX_REPLY_BYTES) + "<nav><a href=/late>Late</a></nav>");

    assertThat(crawl().recipes())
        .extracting(Recipe::fastestPath)
        .containsExactly(origin + "/search?q={query}");
  }

  @Test
  void recipesFoundBeforeASlowPageAreKept() {
    var unused =
        site.page("/", FORM + "<nav><a href=/slow>Slow</a></nav>").page("/slow", "").hold("/slow");
    var crawl = begin(origin);
    Wait.until(() -> site.targets().contains("/slow"));
    assertThat(recipes()).hasSize(2);

    advanceTime(Crawler.TIME_BUDGET);

    assertThat(Wait.of(crawl).pages()).isEqualTo(1);
  }

  @Test
  void pagesAreReadInTheirOwnEncodingAndSurviveAWrongOne() {
    String html = "<meta charset=iso-8859-1><nav><a href=/c>Café</a></nav>";
    site.file("/", "text/html", html.getBytes(ISO_8859_1));
    assertThat(crawl().recipes()).extracting(Recipe::title).containsExactly("Open Café");

    site.file("/", "text/html; charset=utf-8", html.getBytes(UTF_16));
    assertThat(crawl().recipes()).extracting(Recipe::title).containsExactly("Open Café");

    site.file("/", "text/html; charset=utf-8", html.getBytes(ISO_8859_1));
    assertThat(crawl().recipes()).extracting(Recipe::fastestPath).containsExactly(origin + "/c");
  }

  @Test
  void asciiThatIsLabelledUtf16IsRead() {
    site.file("/", "text/html; charset=utf-16", FORM.getBytes(UTF_8));
    assertThat(crawl().recipes()).hasSize(1);

    site.file("/", "text/html", ("<meta charset=utf-16>" + FORM).getBytes(UTF_8));
    assertThat(crawl().recipes()).hasSize(1);
  }

  @Test
  void aFormThatIsNotSentAsUtf8HasStepsAlone() {
    var japanese = Charset.forName("Shift_JIS");
    String type = "text/html; charset=shift_jis";
    site.file("/", type, (FORM + "<nav><a href=/a/>A</a></nav>").getBytes(japanese))
        .file(
            "/a/",
            type,
            (FORM + "<form accept-charset=utf-8><input name=q></form>").getBytes(japanese));

    crawl();

    assertThat(recipes())
        .extracting(Recipe::fastestPath, recipe -> recipe.steps().size())
        .containsExactly(
            tuple(null, 3), tuple(origin + "/a/", 1), tuple(origin + "/a/?q={query}", 3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"0; url=/en/home", "5;URL='en/home'", "0, /en/home"})
  void aPageThatOnlyRefreshesIsFollowed(String content) {
    site.page("/", "<meta http-equiv=Refresh content=\"" + content + "\">").page("/en/home", FORM);

    assertThat(crawl().recipes())
        .extracting(recipe -> recipe.scope().pattern(), Recipe::fastestPath)
        .containsExactly(tuple("/*", origin + "/search?q={query}"));
  }

  @Test
  void aMetaRefreshIsCheckedLikeARedirect() {
    for (String target : new String[] {"/", "/logout", site.url("/reached")}) {
      site.page("/", "<meta http-equiv=refresh content='0;url=" + target + "'>");
      crawl();
    }
    site.page("/", "<meta http-equiv=refresh content='900;url=/idle'>" + FORM);
    crawl();

    assertThat(site.targets()).containsOnly("/robots.txt", "/");
  }

  @Test
  void anIdThatIsTheSameInTwoFetchesStaysInEveryKindOfUrl() {
    String id = "0b9f6c1e-52d7-4a38-9c41-7e2d8a6f3b05";
    site.page(
        "/",
        LINK
            + "<form action=/track><input type=hidden name=site value=%s><input name=n><button>Track a parcel</button></form><nav><a rel=nofollow href=/view?id=%s>Map</a></nav>"
                .formatted(id, id));
    describe("", "/s?cx=a1b2c3d4e5f6a7b8c9&amp;q={searchTerms}");

    assertThat(crawl().recipes())
        .extracting(Recipe::fastestPath)
        .containsExactly(
            origin + "/s?cx=a1b2c3d4e5f6a7b8c9&q={query}",
            origin + "/track?site=" + id + "&n={n}",
            origin + "/view?id=" + id);
    assertThat(site.targets()).containsExactly("/robots.txt", "/", "/os.xml", "/os.xml", "/");
  }

  @Test
  void aValueThatDiffersInTwoFetchesLeavesOnlySteps() {
    site.on(
            "/",
            exchange -> {
              exchange.getResponseHeaders().add("Location", "/home?v=" + UUID.randomUUID());
              exchange.sendResponseHeaders(302, -1);
            })
        .on(
            "/home",
            exchange -> {
              String visit = exchange.getRequestURI().getQuery().substring("v=".length());
              String html =
                  "<form><input type=hidden name=v value=%s><input name=q></form><nav><a href=/map?v=%s>Map</a></nav>";
              LoopbackSite.send(
                  exchange, "text/html", html.formatted(visit, visit).getBytes(UTF_8));
            });

    assertThat(crawl().recipes())
        .extracting(Recipe::fastestPath, recipe -> recipe.steps().get(0).url())
        .containsExactly(tuple(null, origin + "/home"));
  }

  @Test
  void anApplicationUnderAPathIsFoundFromThatPath() {
    site.page("/wiki/", "<form action=index.php><input name=search></form>");

    assertThat(Wait.of(begin(origin + "/wiki/?secret=1")).recipes())
        .extracting(Recipe::fastestPath)
        .containsExactly(origin + "/wiki/index.php?search={query}");
  }

  @Test
  void aSiteIsDueAgainSoonAfterAFailureAndLateAfterASuccess() {
    SiteInput start = SiteInput.parse(origin);
    crawl();
    assertThat(crawler.isDue(WORKSPACE, start)).isFalse();
    advanceTime(Duration.ofMinutes(6));
    assertThat(crawler.isDue(WORKSPACE, start)).isTrue();

    site.page("/", FORM);
    crawl();
    advanceTime(Duration.ofDays(6));
    assertThat(crawler.isDue(WORKSPACE, start)).isFalse();
    advanceTime(Duration.ofDays(2));
    assertThat(crawler.isDue(WORKSPACE, start)).isTrue();
  }

  @Test
  void aRecrawlRepairsARecipeOnlyIfTheSiteHasChanged() {
    site.page("/", FORM);
    crawl();
    StoredRecipe first = store.listAll(WORKSPACE).get(0);
    assertThat(Wait.of(crawler.recrawl(first))).isEmpty();

    site.page("/", "<form action=/find><input name=term placeholder='Search the shop'></form>");
    StoredRecipe mended = Wait.of(crawler.recrawl(first)).orElseThrow();

    assertThat(mended)
        .extracting(StoredRecipe::id, StoredRecipe::health, stored -> stored.recipe().fastestPath())
        .containsExactly(first.id(), RecipeHealth.MENDED, origin + "/find?term={query}");
    assertThat(store.listAll(WORKSPACE)).containsExactly(mended);
  }

  @Test
  void aVisitedPagesDescriptionIsFetchedOnceAndReplacesNothing() {
    describe("", "/s?q={searchTerms}");
    WebUrl home = WebUrl.parse(origin);

    crawler.learnFromVisit(WORKSPACE, home, LINK);
    Wait.until(() -> !recipes().isEmpty());
    crawler.learnFromVisit(WORKSPACE, home, LINK + FORM);
    crawler.learnFromVisit(WORKSPACE, WebUrl.parse(site.url("/")), FORM);

    assertThat(recipes()).extracting(Recipe::fastestPath).containsExactly(origin + "/s?q={query}");
    assertThat(site.targets()).containsExactly("/robots.txt", "/os.xml");
  }
}
