package dev.baton.recipe.outcomes;

import static dev.baton.recipe.learning.JournalBuilder.SITE;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.searchBox;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.protocol.PageInfo;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.learning.JournalBuilder;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LastPageCheckTest {
  private static final Recipe CRAWLED_SEARCH =
      JournalBuilder.at("/shop/")
          .fill(searchBox(), "plums")
          .enter(searchBox())
          .to("/find?q=plums")
          .learn("search for plums")
          .withLastPage(null);

  private static PageInfo titled(String path, String title) {
    return new PageInfo(SITE + path, title, 200, true, null);
  }

  private static Recipe sending(String subject, PageInfo form, PageInfo end) {
    return JournalBuilder.at(form.url().substring(SITE.length()))
        .landOn(form)
        .fill(field("subject", "Subject"), subject)
        .click(submit("send", "Send"))
        .landOn(end)
        .posting()
        .learn("send " + subject);
  }

  private static boolean accepts(Recipe recipe, String value, PageInfo pageInfo) {
    var values = Map.of(recipe.parameters().get(0).name(), value);
    return new LastPageCheck(recipe, values).mismatchReason(pageInfo).isEmpty();
  }

  @Test
  void theFormsOwnPageIsNotTheNewItemsPage() {
    var form = titled("/issues/new", "New issue");
    var recipe = sending("Damp walls", form, titled("/issues/7", "Damp walls"));

    assertThat(accepts(recipe, "Mice", titled("/issues/8", "Mice"))).isTrue();
    assertThat(accepts(recipe, "Mice", form)).isFalse();
  }

  @Test
  void aMaskGivesBlockedOnlyInAPartThatTheRecipeChecks() {
    var recipe = sending("Hello", titled("/contact", "Contact"), titled("/thanks", "Thanks"));
    var lastPageCheck = new LastPageCheck(recipe, Map.of());

    assertThat(FailureAttribution.forEnd(lastPageCheck, titled("/••••", "••••")))
        .isEqualTo(Verdict.BLOCKED);
    assertThat(FailureAttribution.forEnd(lastPageCheck, titled("/?csrf=••••", "Home")))
        .isNotIn(Verdict.BLOCKED, Verdict.WORKED);
  }

  @Test
  void aFormThatPostsToItselfSucceedsOnlyWithTheNewTitle() {
    var recipe = sending("Hello", titled("/contact", "Contact"), titled("/contact", "Thank you"));

    assertThat(accepts(recipe, "Bye", titled("/contact", "Thank you"))).isTrue();
    assertThat(accepts(recipe, "Bye", titled("/contact", "Error: Contact"))).isFalse();
  }

  @Test
  void aFormThatOnlyAddsAQueryFieldSucceedsOnlyWithThatField() {
    var form = titled("/profile", "Profile");
    var recipe = sending("Hello", form, titled("/profile?saved=1", "Profile"));

    assertThat(accepts(recipe, "Bye", titled("/profile?saved=1", "Profile"))).isTrue();
    assertThat(accepts(recipe, "Bye", form)).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"Crème brûlée, creme-brulee", "Müsli, muesli", "Борщ, borshch"})
  void aSlugIsNotKeptAndTheNextOneFits(String title, String slug) {
    var form = titled("/posts/new", "Write");
    var recipe = sending(title, form, titled("/posts/" + slug, "Blog"));

    assertThat(recipe.toString()).doesNotContain(slug);
    assertThat(accepts(recipe, "Éclair", titled("/posts/eclair", "A post"))).isTrue();
    assertThat(accepts(recipe, "Éclair", form)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "/",
        "/en/",
        "/pt-BR/home",
        "/?lang=en",
        "/dashboard",
        "/wiki/Main_Page",
        "/shop/"
      })
  void aSearchThatEndsOnTheHomePageHasFailed(String home) {
    assertThat(accepts(CRAWLED_SEARCH, "the red kettle", titled(home, "The Shop"))).isFalse();
  }

  @Test
  void aSearchMayLeadStraightToItsResult() {
    assertThat(accepts(CRAWLED_SEARCH, "nyc", titled("/wiki/New_York", "New York"))).isTrue();
    assertThat(accepts(CRAWLED_SEARCH, "tv", titled("/tv", "Television"))).isTrue();
  }

  @Test
  void browsingOnAfterASearchIsNoPartOfItsRepair() {
    var journal =
        JournalBuilder.at("/")
            .fill(searchBox(), "figs")
            .enter(searchBox())
            .to("/results?term=figs")
            .click(link("first", "Dried fruit"))
            .to("/product/9")
            .entries();

    var mended =
        RecipeRepair.repair(CRAWLED_SEARCH, journal, Map.of("search", "figs")).orElseThrow();

    assertThat(mended.fastestPath()).isEqualTo(SITE + "/results?term={search}");
  }

  @Test
  void aNumberThatTheSiteAddsToANewNameIsIgnoredButNotOneThatIsAnInput() {
    Recipe create =
        JournalBuilder.at("/files")
            .click(JournalBuilder.submit("new", "New"))
            .to("/edit/Untitled.txt")
            .posting()
            .learn("make a file");
    Recipe show = JournalBuilder.at("/orders/17").learn("show order 17");

    assertThat(
            new LastPageCheck(create, Map.of())
                .mismatchReason(JournalBuilder.page("/edit/Untitled1.txt")))
        .isEmpty();
    assertThat(
            new LastPageCheck(show, Map.of("item", "18"))
                .mismatchReason(JournalBuilder.page("/orders/17")))
        .isPresent();
  }
}
