package dev.baton.recipe.learning;

import static dev.baton.recipe.learning.JournalBuilder.SITE;
import static dev.baton.recipe.learning.JournalBuilder.button;
import static dev.baton.recipe.learning.JournalBuilder.field;
import static dev.baton.recipe.learning.JournalBuilder.link;
import static dev.baton.recipe.learning.JournalBuilder.searchBox;
import static dev.baton.recipe.learning.JournalBuilder.secret;
import static dev.baton.recipe.learning.JournalBuilder.submit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.protocol.Control;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageInfo;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.recipe.RecipeRules;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RecipeLearnerTest {
  private static List<String> stepsOf(Recipe recipe) {
    return recipe.steps().stream()
        .map(
            step ->
                String.join(
                        " ",
                        step.action().toString(),
                        step.url().replace(SITE, "") + step.locator(),
                        step.value())
                    .strip())
        .toList();
  }

  @Test
  void failuresDetoursAndCorrectionsAreDropped() {
    Recipe recipe =
        JournalBuilder.at("/wrong")
            .open("/")
            .click(link("help", "Help"))
            .to("/help")
            .perform(ActionType.READ, "")
            .perform(ActionType.RETURN, "")
            .to("/")
            .click(link("blog", "Blog"))
            .to("/blog")
            .click(link("home", "Home"))
            .to("/")
            .click(button("missing", "Missing"))
            .failing(ErrorCode.ELEMENT_NOT_FOUND)
            .click(link("contact", "Contact"))
            .to("/contact")
            .click(submit("send", "Send"))
            .fill(field("subject", "Subject"), "Lost parcle")
            .fill(field("subject", "Subject"), "Lost parcel")
            .click(submit("send", "Send"))
            .to("/sent")
            .posting()
            .learn("write about a Lost parcel");

    assertThat(stepsOf(recipe))
        .containsExactly("navigate /", "click #contact", "fill #subject {subject}", "click #send");
    assertThat(recipe.title()).isEqualTo("write about a {subject}");
    assertThat(recipe.steps()).map(Step::irreversible).containsExactly(false, false, false, true);
    assertThat(recipe.fastestPath()).isNull();
  }

  @Test
  void aStepThatChangedSomethingIsNeverDroppedAsADetour() {
    Recipe recipe =
        JournalBuilder.at("/item")
            .click(button("add", "Add to cart"))
            .open("/cart")
            .learn("fill the cart");

    assertThat(stepsOf(recipe)).containsExactly("navigate /item", "click #add", "navigate /cart");
    assertThat(recipe.fastestPath()).isNull();
  }

  @Test
  void theShortcutIsTheRequestedUrlWithoutSessionValues() {
    Recipe recipe =
        JournalBuilder.at("/")
            .fill(searchBox(), "Cherry pie")
            .enter(searchBox())
            .to("/wiki/Cherry_pie")
            .via("/find;jsessionid=A1?q=Cherry+pie&utm_source=box&csrf=••••&in=wiki")
            .learn("search for Cherry pie");

    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/find?q={search}&in=wiki");
    assertThat(recipe.lastPage().url()).isEqualTo(SITE + "/wiki/{search}");
  }

  @Test
  void thereIsNoShortcutWhereTheSiteRespeltAValueOrAddedItsNumber() {
    JournalBuilder respelt =
        JournalBuilder.at("/")
            .fill(searchBox(), "Cherry pie")
            .enter(searchBox())
            .to("/tag/cherry-pie");
    JournalBuilder numbered =
        JournalBuilder.at("/").click(link("p", "Widget")).to("/p?id=17&name=Widget");

    assertThat(respelt.learn("search for Cherry pie").fastestPath()).isNull();
    assertThat(numbered.learn("show the Widget").fastestPath()).isNull();
  }

  @Test
  void aValueNeverGetsIntoTheHost() {
    Recipe recipe =
        JournalBuilder.at("/")
            .fill(searchBox(), "example")
            .enter(searchBox())
            .to("/s?q=example")
            .learn("search for example");

    assertThat(recipe.fastestPath()).isEqualTo(SITE + "/s?q={search}");
  }

  @Test
  void aClickedTextThatTheTaskNamesIsAParameterUnlessItNamesPartOfTheSite() {
    Recipe recipe =
        JournalBuilder.at("/")
            .click(link("first", "Blue Widget"))
            .to("/p/blue-widget")
            .click(link("history", "History"))
            .to("/p/blue-widget/history")
            .learn("show the history of the blue widget");

    assertThat(recipe.title()).isEqualTo("show the history of the {item}");
    assertThat(recipe.steps().get(1).locators()).allMatch(locator -> locator.contains("{item}"));
    assertThat(recipe.steps().get(2).locator()).isEqualTo("#history");
  }

  @Test
  void parameterNamesGivenByTheAgentAreUsed() {
    JournalBuilder work = JournalBuilder.at("/ada/notes").fill(field("t", "Title"), "Plans");

    Recipe recipe =
        RecipeLearner.learn(
                Lesson.of(
                    Recipe.Source.LEARNED,
                    work.entries(),
                    "draft Plans in notes",
                    Map.of("repo", "notes", "name", "Plans")))
            .recipe();

    assertThat(stepsOf(recipe)).containsExactly("navigate /ada/{repo}", "fill #t {name}");
    assertThat(recipe.title()).isEqualTo("draft {name} in {repo}");
  }

  @Test
  void aSearchThatPostsIsNotIrreversibleAndAConfirmedClickIs() {
    Control box = searchBox();
    var posting =
        new Control(
            box.locators(),
            box.traits(),
            false,
            true,
            false,
            new Control.Form("post", true),
            null,
            null,
            null);
    Recipe search =
        JournalBuilder.at("/")
            .fill(posting, "plums")
            .enter(posting)
            .to("/found")
            .posting()
            .learn("search for plums");
    Recipe confirmed =
        JournalBuilder.at("/")
            .click(button("x", "Clear"))
            .perform(ActionType.ACCEPT, "")
            .learn("clear the list");

    assertThat(search.writes()).isFalse();
    assertThat(confirmed.writes()).isTrue();
  }

  @Test
  void aFieldThatPostsIsIrreversibleUnlessItsFormIsThenSubmitted() {
    JournalBuilder work = JournalBuilder.at("/edit").fill(field("text", "Text"), "Plums").posting();
    assertThat(work.learn("set Plums").steps())
        .map(Step::irreversible)
        .containsExactly(false, true);

    work.click(submit("save", "Save")).to("/page").posting();
    assertThat(work.learn("set Plums").steps())
        .map(Step::irreversible)
        .containsExactly(false, false, true);
  }

  @Test
  void allOfASignInIsOneStepForThePerson() {
    Recipe recipe =
        JournalBuilder.at("/")
            .click(link("login", "Sign in"))
            .toSignInPage("/login")
            .fill(field("user", "User"), "orchardist")
            .fill(secret("password", "Password"), "")
            .click(submit("enter", "Continue"))
            .toSignInPage("/code")
            .posting()
            .perform(ActionType.HANDOFF, "Enter the code")
            .to("/home")
            .click(link("bills", "Invoices"))
            .to("/invoices")
            .learn("as orchardist with •••• get to billing");

    assertThat(stepsOf(recipe))
        .containsExactly("navigate /", "handoff #login", "navigate /home", "click #bills");
    assertThat(recipe.steps().get(1).signIn()).isTrue();
    assertThat(recipe.title()).isEqualTo("as … with … get to billing");
    assertThat(recipe.parameters()).isEmpty();
  }

  @Test
  void aSecretFieldIsAParameterWhoseValueIsNotEvenInTheWording() {
    Recipe recipe =
        JournalBuilder.at("/pay")
            .fill(secret("card", "Card number"), "")
            .fill(secret("cvc", "CVC"), "")
            .learn("pay with •••• and 737");

    assertThat(recipe.title()).isEqualTo("pay with {card_number} and …");
    assertThat(recipe.parameters())
        .map(Recipe.Parameter::name)
        .containsExactly("card_number", "cvc");
  }

  @Test
  void anEmptyJournalAndOneThatEndsOnAnErrorAreRefused() {
    JournalBuilder lost =
        JournalBuilder.at("/")
            .click(link("a", "Away"))
            .landOn(new PageInfo(SITE + "/a", "", 404, true, null));

    assertThatThrownBy(() -> new JournalBuilder().learn("idle"))
        .hasMessageContaining("Nothing has been done");
    assertThatThrownBy(() -> lost.learn("go away")).hasMessageContaining("HTTP 404");
  }

  @Provide
  Arbitrary<String> values() {
    var word =
        Arbitraries.strings()
            .withChars("zqxjZQXéßж9")
            .ofMinLength(4)
            .ofMaxLength(9)
            .map(rest -> "Z" + rest);
    return word.list()
        .ofMinSize(1)
        .ofMaxSize(3)
        .flatMap(
            words ->
                Arbitraries.of(" ", "/", " & ", "\"", "$").map(gap -> String.join(gap, words)));
  }

  @Property(seed = "5", tries = 300)
  void noSpellingOfAValueIsLeftAnywhere(@ForAll("values") String value) {
    List<String> words = Spelling.wordsOf(value);
    String slug = String.join("-", words);
    var echo =
        new Control(
            List.of("#item-" + slug, "a[href=\"/p/" + Template.encode(slug) + "\"]", "#more"),
            new Control.Traits(
                "a",
                "link",
                "More on " + value,
                "item-" + slug,
                "",
                "",
                "/p/" + Template.encode(slug),
                List.of(value.toUpperCase(Locale.ROOT).replace("SS", "ß"))),
            false,
            true,
            false,
            null,
            null,
            null,
            null);

    Recipe recipe =
        JournalBuilder.at("/")
            .fill(searchBox(), value)
            .enter(searchBox())
            .to("/s?q=" + Template.encode(value))
            .perform(ActionType.WAIT_FOR, "Results for " + value)
            .click(echo)
            .to("/p/" + Template.encode(slug) + "?from=" + Template.encode(value))
            .learn("find " + value + " quickly");

    String stored = RecipeJson.write(recipe).toString().toLowerCase(Locale.ROOT);
    assertThat(words)
        .noneMatch(stored::contains)
        .noneMatch(word -> stored.contains(Template.encode(word).toLowerCase(Locale.ROOT)));
    assertThat(RecipeRules.check(recipe)).isEmpty();
  }

  @Test
  void aUrlPieceThatEqualsAValueByChanceIsNotReplaced() {
    var order =
        JournalBuilder.at("/product/2")
            .fill(field("quantity", "Quantity"), "2")
            .learn("order 2 kettles");
    var issue =
        JournalBuilder.at("/test/issues")
            .fill(field("title", "Title"), "test")
            .learn("draft the issue test in the repository test");
    var rename =
        JournalBuilder.at("/cellar/settings")
            .fill(field("name", "Name"), "cellar")
            .learn("retire cellar");

    assertThat(order.steps().get(0).url()).isEqualTo(SITE + "/product/2");
    assertThat(issue.steps().get(0).url()).isEqualTo(SITE + "/test/issues");
    assertThat(rename.steps().get(0).url()).isEqualTo(SITE + "/{name}/settings");
  }

  @Test
  void workThatFollowsASaveKeepsNoValueOfTheSavedWork() {
    var all =
        JournalBuilder.at("/")
            .fill(field("shelf", "Shelf"), "medlars")
            .fill(searchBox(), "sour cherries")
            .enter(searchBox())
            .to("/medlars/find?q=sour+cherries")
            .click(link("help", "Help"))
            .to("/help")
            .entries();
    var recipe =
        RecipeLearner.learn(
                new Lesson(
                    Recipe.Source.LEARNED,
                    all.subList(4, 5),
                    all.subList(1, 3),
                    List.of("open the help"),
                    Map.of(),
                    Set.of(),
                    Set.of()))
            .recipe();

    assertThat(recipe.steps().get(0).url()).isEqualTo(SITE + "/{shelf}/find");
    assertThat(recipe.toString()).doesNotContain("medlars", "cherries");
  }
}
