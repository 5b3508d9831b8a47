package dev.baton.recipe.crawling;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeSite;
import dev.baton.recipe.Step;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the extraction of recipes from markup, without any request. */
class RecipeExtractionTest {
  private static final String HOME = "https://example.com/";

  private static SitePage page(String html) {
    return new SitePage(
        RecipeSite.parse(HOME),
        WebUrl.parse(HOME),
        PathScope.WHOLE_SITE,
        Jsoup.parse(html, HOME),
        StableValues.WITHOUT_REFETCH);
  }

  private static List<Recipe> recipesOn(String html) {
    return new FoundRecipes().addPage(page(html), Stream.of(), true);
  }

  private static Optional<String> openSearchPath(String urls) {
    String xml =
        "<OpenSearchDescription xmlns='http://a9.com/-/spec/opensearch/1.1/'>"
            + urls
            + "</OpenSearchDescription>";
    return DeclaredSearches.parseOpenSearch(
            page(""), Jsoup.parse(xml, HOME, Parser.xmlParser()), StableValues.WITHOUT_REFETCH)
        .map(Recipe::fastestPath);
  }

  private static List<Recipe> recipesFromVisit(String path, String html) {
    return new VisitedPage(WebUrl.parse("https://example.com" + path), html).recipes(Stream.of());
  }

  @Test
  void aSearchUrlHasTheFormsFieldsExceptSessionValues() {
    Recipe search =
        recipesOn(
                """
            <form action="/find;jsessionid=AB12?dropped=1"><input type=hidden name=in value="all pages">
            <input type=hidden name=_csrf value=abc>
            <input type=hidden name=utm_source value=box><select name=sort><option>new<option selected value=top></select>
            <input type=checkbox name=old><input name=q id=box value=earlier placeholder="Search products…"></form>""")
            .get(0);

    assertThat(search.title()).isEqualTo("Search products");
    assertThat(search.wordings())
        .containsExactly("search for {query}", "search products for {query}");
    assertThat(search.fastestPath()).isEqualTo(HOME + "find?in=all%20pages&sort=top&q={query}");
    assertThat(search.steps())
        .extracting(Step::action)
        .containsExactly(Step.Action.NAVIGATE, Step.Action.FILL, Step.Action.PRESS_KEY);
    assertThat(search.steps().get(1).locators()).startsWith("input[name=\"q\"]", "#box");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<button name=do value=search>Go</button><button name=lucky>Jump</button> | s?q={query}&do=search",
        "<button type=button name=help>?</button><input type=submit name=go>      | s?q={query}&go=",
        "<input type=image name=go alt=Go>                                        | s?q={query}&go.x=0&go.y=0",
        "<button formaction=/t>Go</button>                                        | t?q={query}",
        "<input name=in value=books readonly>                                     | s?q={query}&in=books",
        "<input type=hidden name=_csrf data-withheld>                             | s?q={query}"
      })
  void aFormsUrlHasWhatEnterWouldSend(String controls, String target) {
    assertThat(recipesOn("<form action=/s><input name=q>" + controls + "</form>"))
        .extracting(Recipe::fastestPath)
        .containsExactly(HOME + target);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form><input name=q><input type=hidden name=k value=f3a9c2e17b4d8056e1></form>",
        "<form><input name=q><input type=hidden name=k data-withheld></form>",
        "<form accept-charset=EUC-KR><input name=q></form>"
      })
  void aVisitedFormWhoseUrlMayNotWorkHasStepsAlone(String html) {
    assertThat(recipesFromVisit("/", html))
        .singleElement()
        .matches(recipe -> recipe.fastestPath() == null && recipe.steps().size() == 3)
        .asString()
        .doesNotContain("f3a9");
    assertThat(recipesFromVisit("/ada/diary", html)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form action=/stores><input name=q placeholder='Find a store'></form><form action=/main><input name=q></form>",
        "<form action=/stores><input name=q></form><form role=search action=/main><input name=q placeholder='Search products'></form>",
        "<form action=/stores><input name=q></form><search><form action=/main><input name=q></form></search>",
        "<form role=search action=/stores><input name=q></form><form action=/main><input name=q></form>"
            + "<div itemtype=https://schema.org/SearchAction><meta itemprop=target content=/main?q={q}></div>"
      })
  void oneSearchOfAPageHasThePlainWording(String html) {
    List<Recipe> found = recipesOn(html);

    assertThat(found).hasSize(2);
    assertThat(found)
        .filteredOn(recipe -> recipe.wordings().contains("search for {query}"))
        .extracting(Recipe::fastestPath)
        .containsExactly(HOME + "main?q={query}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "clearance",
        "catalogoutlet",
        "blogoffers",
        "designoffice",
        "weekend",
        "stain-removers"
      })
  void aLinkThatOnlyResemblesAnActionIsARecipe(String path) {
    assertThat(recipesOn("<nav><a href=/" + path + "><img alt=Shop></a></nav>"))
        .extracting(Recipe::title)
        .containsExactly("Open Shop");
  }

  @Test
  void aDescriptionInAnotherEncodingGivesNothing() {
    assertThat(
            openSearchPath(
                "<InputEncoding>Shift_JIS</InputEncoding><Url type='text/html' template='/s?q={searchTerms}'/>"))
        .isEmpty();
  }

  @Test
  void anotherGetFormHasAParameterForEachField() {
    Recipe track =
        recipesOn(
                "<form action=/track><label>Parcel number <input name=n></label><label for=z>Postcode</label><input id=z name=z><button>Track a parcel</button></form>")
            .get(0);

    assertThat(track.title()).isEqualTo("Track a parcel");
    assertThat(track.fastestPath()).isEqualTo(HOME + "track?n={parcel_number}&z={postcode}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<form><input name=tag><button>Show</button></form>",
        "<form method=POST><input name=q></form>",
        "<form action=https://other.example/><input name=q></form>",
        "<form action=javascript:go()><input name=q></form>",
        "<form><input name=q><input type=password name=p></form>",
        "<form action=/items/delete><input name=q></form>",
        "<form><input name=to><button>Send</button></form>",
        "<form><input name=q><input type=hidden name=do value=delete></form>",
        "<nav><a href=/user/logout>Leave</a></nav>",
        "<form><input name=q><button formmethod=post>Go</button></form>",
        "<form><input name=q><button name=do value=delete>Go</button></form>",
        "<nav><a href=/deleteaccount>x</a><a href=/logoutuser>y</a><a href=/usersignoff>z</a></nav>",
        "<nav><a href=/deconnexion>x</a><a href=/d%C3%A9connexion>y</a><a href=/z>Se déconnecter</a></nav>",
        "<nav><a href=/session/end>x</a><a href=/endsession>y</a><a href=/exit>z</a></nav>",
        "<nav><a href=/cart/clear>x</a><a href=/emptycart>y</a><a href=/z>Empty the basket</a></nav>",
        "<nav><a href=/x><img alt='Log out'>Ada</a><a href=/y title='Sign out'>Ada</a></nav>",
        "<nav><a href=/bye>Sign out</a></nav>",
        "<nav><a href='/index.php?title=Special:UserLogout'>Bye</a></nav>",
        "<nav><a href=/x?action=delete>x</a></nav>",
        "<nav><a href=/x data-method=post>x</a></nav>",
        "<nav><a href=/x?token=1>x</a></nav>",
        "<nav><a href=https://other.example/>x</a><a href=#top>Top</a></nav>",
        "<p><a href=/prose>Prose</a></p>"
      })
  void formsAndLinksThatWriteLeaveTheSiteOrHaveNoNameAreSkipped(String html) {
    assertThat(recipesOn(html)).isEmpty();
    assertThat(Navigation.pagesFrom(page(html))).isEmpty();
  }

  @Test
  void navigationLinksAreRecipes() {
    assertThat(
            recipesOn(
                "<header><a href='pricing?utm_source=nav&plan=1#top'>\n Our {best}\u0007 prices </a><a href=/pricing?plan=1>Again</a></header>"))
        .singleElement()
        .extracting(Recipe::title, Recipe::fastestPath)
        .containsExactly("Open Our best prices", HOME + "pricing?plan=1");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<script type=application/ld+json>{\"potentialAction\":{\"@type\":\"SearchAction\",\"target\":\"https://example.com/s?q={search_term_string}\"}}</script>",
        "<script type=application/ld+json>{oops</script><script type=application/ld+json>{\"@graph\":[{\"potentialAction\":[{\"@type\":[\"SearchAction\"],\"target\":{\"urlTemplate\":\"/s?q={q}\"}}]}]}</script>",
        "<div itemscope itemtype=https://schema.org/SearchAction><meta itemprop=target content=/s?q={term}></div>"
      })
  void aSearchActionIsReadInEachOfItsForms(String html) {
    assertThat(recipesOn(html))
        .extracting(Recipe::fastestPath)
        .containsExactly(HOME + "s?q={query}");
  }

  @Test
  void anOpenSearchDescriptionGivesItsPageOfResults() {
    assertThat(
            openSearchPath(
                "<Url type='application/x-suggestions+json' template='/api?q={searchTerms}'/><Url type='text/html' template='/s?q={searchTerms}&amp;p={startPage?}&amp;e={inputEncoding}'/>"))
        .contains(HOME + "s?q={query}&p=&e=UTF-8");
    assertThat(
            openSearchPath(
                "<os:Url type='text/html' template='/s'><os:Param name='q' value='{searchTerms}'/></os:Url>"))
        .contains(HOME + "s?q={query}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "template='https://other.example/?q={searchTerms}'",
        "template='https://{searchTerms}.example.com/'",
        "template='/s?q={searchTerms}' method='post'",
        "template='/s?q={searchTerms}&amp;g={geo:box}'",
        "template='/s'"
      })
  void aDescriptionThatCannotBeFollowedGivesNothing(String attributes) {
    assertThat(openSearchPath("<Url type='text/html' " + attributes + "/>")).isEmpty();
  }

  @Test
  void aVisitToTheHomePageYieldsItsFormsAndLinks() {
    assertThat(
            recipesFromVisit(
                "/?code=1", "<form><input name=q></form><nav><a href=/help>Help</a></nav>"))
        .extracting(Recipe::fastestPath)
        .containsExactly(HOME + "?q={query}", HOME + "help");
  }

  @Test
  void aVisitToADeepPageYieldsOnlyTheSitesSearchAndDoesNotNameThePage() {
    List<Recipe> found =
        recipesFromVisit(
            "/ada/diary",
            "<form action=/search><input name=q></form><form><input name=q placeholder='Search entries'></form><nav><a href=/ada/diary/2>Next</a></nav>");

    assertThat(found).extracting(Recipe::fastestPath).containsExactly(HOME + "search?q={query}");
    assertThat(found.toString()).doesNotContain("diary");
  }

  @Provide
  Arbitrary<String> markup() {
    return Arbitraries.of(
            "<form action='",
            "<form>",
            "<input name='",
            "<input name=q>",
            "<nav><a href='",
            "'>",
            "'>x</a>",
            "' id='",
            "/",
            "//",
            "?",
            "&",
            "=",
            "%",
            "{a}",
            "\\",
            "\"",
            "@",
            ":",
            "#",
            "http://",
            "other.example",
            "q",
            " ",
            "<base href='",
            "<button>Look",
            "é")
        .list()
        .ofMaxSize(14)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "4", tries = 2000)
  void anyMarkupYieldsOnlyUrlsOnTheSite(@ForAll("markup") String html) {
    assertThat(recipesOn(html))
        .allSatisfy(
            recipe ->
                assertThat(WebUrl.parse(recipe.fastestPath()).host()).endsWith("example.com"));
  }
}
