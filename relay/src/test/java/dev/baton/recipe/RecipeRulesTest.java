package dev.baton.recipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeRulesTest {
  private static final Recipe SEARCH =
      RecipeFixture.navigationRecipe("https://example.com/?q={q}", "search for {q}");

  private static String problemOf(Recipe recipe) {
    return RecipeRules.check(recipe).map(Object::toString).orElse("");
  }

  @ParameterizedTest
  @CsvSource({
    "EXAMPLE.com, example.com",
    "' www.example.com/ ', example.com",
    "http://Example.com./a?b#c, example.com",
    "example.com:443, example.com",
    "//example.com:80/docs, example.com",
    "example.com:8080, example.com:8080",
    "https://www.example.com:8443/, example.com:8443",
    "Bücher.example, xn--bcher-kva.example",
    "wiki.example.com, wiki.example.com",
    "www.com, www.com",
    "[::1]:3000, [::1]:3000"
  })
  void aSiteIsTheSameHoweverItIsTyped(String typed, String name) {
    assertThat(RecipeSite.parse(typed).name()).isEqualTo(name);
    assertThat(RecipeSite.parse(name)).isEqualTo(RecipeSite.parse(typed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "two words", "ftp://example.com", "javascript:alert(1)", "example.com:99999"})
  void anInvalidSiteIsRefused(String typed) {
    assertThatThrownBy(() -> RecipeSite.parse(typed))
        .isInstanceOf(FailureException.class)
        .hasMessageStartingWith("A site is a host");
  }

  @Test
  void aGivenSchemeIsKeptAndOtherwiseHttpsComesFirst() {
    assertThat(SiteInput.parse("http://example.com:8080/a?token=1"))
        .extracting(site -> site.origins().toString(), SiteInput::path)
        .containsExactly("[http://example.com:8080]", "/a");
    assertThat(SiteInput.parse("www.example.com").origins())
        .hasToString("[https://www.example.com, http://www.example.com]");
  }

  @ParameterizedTest
  @CsvSource({
    "https://other.example/{q}, the URL leaves the recipe's site",
        "https://example.com:8080/{q}, the URL leaves the recipe's site",
    "https://example.com.other.example/, the URL leaves the recipe's site",
        "https://{q}.example.com/, a parameter is in the URL's host",
    "https://example.com{q}, a parameter is in the URL's host",
        "{q}://example.com/, the URL does not start with http:// or https://",
    "javascript:alert(1), the URL does not start with http:// or https://",
        "https://ada:pw@example.com/, the URL holds a user name or password",
    "https://example.com/{other}, a {name} is not among the parameters"
  })
  void aUrlStaysOnItsSite(String url, String reason) {
    assertThat(problemOf(SEARCH.withStep(0, Step.navigate(url)))).isEqualTo("step 1: " + reason);
    assertThat(problemOf(SEARCH.withFastestPath(url))).isEqualTo("fastest_path: " + reason);
  }

  @Test
  void subdomainsBelongToASiteUnlessItIsAPublicSuffix() {
    assertThat(RecipeSite.parse("example.com").covers(WebUrl.parse("http://docs.example.com")))
        .isTrue();
    assertThat(RecipeSite.parse("github.io").covers(WebUrl.parse("https://someone.github.io")))
        .isFalse();
  }

  @Test
  void aStepHasWhatItsActionNeeds() {
    assertThat(
            List.of(
                Step.Action.CLICK,
                Step.Action.FILL,
                Step.Action.HOVER,
                Step.Action.PRESS_KEY,
                Step.Action.WAIT_FOR))
        .allSatisfy(
            action ->
                assertThat(problemOf(SEARCH.withStep(0, Step.of(action))))
                    .matches("step 1: .* is required"));
  }

  @Test
  void anIrreversibleStepIsNeverPromotedToAUrl() {
    Recipe writing =
        SEARCH.withStep(0, Step.of(Step.Action.CLICK).withLocator("#pay").withIrreversible(true));

    assertThat(problemOf(writing)).isEmpty();
    assertThat(problemOf(writing.withFastestPath("https://example.com/pay")))
        .startsWith("fastest_path");
  }

  @Provide
  Arbitrary<String> urls() {
    return Arbitraries.of(
            "example.com",
            "other.example",
            "{q}",
            ".",
            "/",
            "\\",
            "@",
            ":",
            "?",
            "#",
            "80",
            "\t",
            " ",
            "%2e",
            "www.")
        .list()
        .ofMaxSize(4)
        .map(parts -> "https://example.com" + String.join("", parts));
  }

  @Property(seed = "2", tries = 3000)
  void noValueTakesAValidRecipeOffItsSite(
      @ForAll("urls") String url, @ForAll("urls") String value) {
    if (problemOf(SEARCH.withFastestPath(url)).isEmpty()) {
      assertThat(List.of(value, ".other.example", "@other.example"))
          .allMatch(
              each -> SEARCH.site().covers(WebUrl.parse(Template.fillUrl(url, Map.of("q", each)))));
    }
  }

  @Property(seed = "3")
  void aValueSurvivesUrlEncoding(@ForAll String value) {
    URI url = URI.create(Template.fillUrl("https://example.com/?q={q}", Map.of("q", value)));

    assertThat(url.getRawQuery()).doesNotContain("&");
    assertThat(URLDecoder.decode(url.getRawQuery(), UTF_8)).isEqualTo("q=" + value);
  }

  @Test
  void aValueCannotEndItsLocatorOrBecomeAParameter() {
    assertThat(Template.fillLocator("role=link[name=\"{a}\"]", Map.of("a", "x\"] {b}", "b", "no")))
        .isEqualTo("role=link[name=\"x\\\"] {b}\"]");
  }
}
