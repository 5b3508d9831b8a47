package dev.baton.recipe.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.failure.FailureException;
import dev.baton.recipe.Fingerprint;
import dev.baton.recipe.PathScope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeFixture;
import dev.baton.recipe.RecipeHealth;
import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeJson;
import dev.baton.recipe.Step;
import dev.baton.recipe.StoredRecipe;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecipeFileTest {
  private static final String BANG =
      "[\n{\"s\": \"Café\", \"u\": \"https://www.example.com/?q={{{s}}}\", \"new\": [1]}\n]";
  private static final String WHOLE =
      """
      {"format": "baton-recipes", "version": 1, "recipes": [{"id": "rcp_a", "version": 2, "health": "proven", "site": "example.com",
        "scope": "/a/*", "title": "Show {a}", "wordings": ["show {a}"], "parameters": [{"name": "a"}], "last_page": {"title": "A"},
        "steps": [{"action": "click", "locator": "#a", "other_locators": ["a"], "fingerprint": {"tag": "a", "neighbours": ["b"]}}]}]}""";

  private static List<ImportEntry> read(String text) {
    return read(text.getBytes(UTF_8));
  }

  static List<ImportEntry> read(byte[] content) {
    var entries = new ArrayList<ImportEntry>();
    try {
      RecipeFile.read(new ByteArrayInputStream(content), entries::add);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return entries;
  }

  private static List<Recipe> recipesIn(List<ImportEntry> entries) {
    return entries.stream()
        .filter(ImportEntry.Usable.class::isInstance)
        .map(entry -> ((ImportEntry.Usable) entry).recipe())
        .toList();
  }

  private static List<String> problemsIn(List<ImportEntry> entries) {
    return entries.stream()
        .filter(ImportEntry.Unusable.class::isInstance)
        .map(entry -> entry.place() + ": " + ((ImportEntry.Unusable) entry).reason())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void byteOrderMarksPaddingLineEndsAndCommentsAreAccepted(String charset) {
    for (String text :
        List.of(
            BANG,
            "\uFEFF" + BANG,
            BANG + "\u001A\0\0",
            BANG.replace("\n", "\r\n"),
            BANG.replace("}\n", "}, // mine\n"))) {
      assertThat(recipesIn(read(text.getBytes(Charset.forName(charset)))))
          .extracting(Recipe::title)
          .containsExactly("Search Café");
    }
  }

  @Test
  void aBadFileNamesThePlace() {
    assertThatThrownBy(() -> read(BANG.replace("\"u\":", "\"u\"")))
        .hasMessageStartingWith("line 2, column 19: not valid JSON");
    assertThatThrownBy(() -> read(BANG.getBytes(ISO_8859_1)))
        .hasMessageStartingWith("line 2: not valid UTF-8");
    assertThatThrownBy(() -> read(WHOLE.replace("\"version\": 1", "\"version\": 2")))
        .hasMessageStartingWith("version:");
    assertThatThrownBy(
            () ->
                read(WHOLE.replace("\"version\": 1,", "").replaceFirst("}$", ", \"version\": 2}")))
        .hasMessageStartingWith("version:");
    assertThatThrownBy(() -> read(BANG + "\0" + BANG)).hasMessageStartingWith("line 3: not valid");
    assertThatThrownBy(() -> read(BANG + " ".repeat(64 << 20)))
        .hasMessage("it is larger than 64 MiB");
    assertThatThrownBy(() -> read("{\"name\": 1}")).hasMessageContaining("not Baton's JSON");
    assertThatThrownBy(() -> read(" ")).hasMessage("it is empty");
  }

  @Test
  void anUnusableRecipeNamesItsPlaceAndReason() {
    assertThat(problemsIn(read(WHOLE.replace("click", "evaluate"))))
        .singleElement()
        .asString()
        .startsWith("recipe 1, step 1, action: the action is not one of [navigate,");
    assertThat(problemsIn(read(WHOLE.replace("example.com", "no site"))))
        .containsExactly("recipe 1, site: the site is missing, or is not a host");
    assertThat(problemsIn(read(WHOLE.replace("\"#a\"", "null"))))
        .containsExactly("recipe 1, step 1: a locator is required");
  }

  @Test
  void aSitesSimplestBangIsItsMainSearchAndOthersMatchByName() {
    List<ImportEntry> entries =
        read(
            """
            [{"s": "Ex", "u": "https://example.com/{{{s}}}"}, {"s": "Example", "u": "https://example.com/s?q={{{s}}}"},
             {"s": "Ex", "u": "https://example.com/s?q={{{s}}}&in={a b}"}, {"s": "Again", "u": "https://example.com/{{{s}}}"},
             {"u": "/search?q={{{s}}}"}, {"u": "https://{{{s}}}.example.com/"}, {"u": "https://example.com/"}, {"u": "ftp://example.com/{{{s}}}"}, 7]""");

    assertThat(recipesIn(entries))
        .extracting(recipe -> recipe.title() + " " + recipe.wordings() + " " + recipe.fastestPath())
        .containsExactly(
            "Search Ex [search Ex for {query}] https://example.com/{query}",
            "Search Example [search for {query}, search Example for {query}] https://example.com/s?q={query}",
            "Search Ex (2) [search Ex for {query}] https://example.com/s?q={query}&in=%7Ba%20b%7D");
    assertThat(problemsIn(entries))
        .extracting(flaw -> flaw.replaceFirst("entry \\d: ", ""))
        .hasSize(6)
        .doesNotHaveDuplicates();
  }

  @Property(seed = "5", tries = 200)
  void anExportImportsAgainUnchanged(
      @ForAll @StringLength(max = 20) String given,
      @ForAll RecipeHealth health,
      @ForAll boolean irreversible)
      throws IOException {
    String text = given.replace("{", "");
    Fingerprint print = recipesIn(read(WHOLE)).get(0).steps().get(0).fingerprint();
    Recipe recipe =
        RecipeFixture.navigationRecipe("https://example.com/", "Do " + text)
            .withScope(PathScope.parse("/a"))
            .withSteps(
                List.of(
                    Step.of(Step.Action.FILL)
                        .withLocators(List.of("#a", text), print)
                        .withValue(text)
                        .withIrreversible(irreversible),
                    Step.handoff(text, irreversible)));
    var id = new RecipeId("rcp_a");
    var file = new StringWriter();
    var export = new RecipeExport(file);
    export.add(new StoredRecipe(1, id, 3, recipe, health, 1, 0));
    export.finish();

    assertThat(read(file.toString()))
        .containsExactly(new ImportEntry.Usable("recipe 1", recipe, id, 3, health, 1, List.of()));
  }

  @Provide
  Arbitrary<String> wrongValues() {
    return Arbitraries.of(
        "null", "7", "-1e99", "true", "\"\"", "\"{\"", "[]", "[null]", "[[]]", "{}", "[{}]");
  }

  @Property(seed = "6", tries = 600)
  void aWrongValueAnywhereIsRefusedClearlyOrReadWhole(
      @ForAll @IntRange(max = 40) int field, @ForAll("wrongValues") String value) {
    List<Integer> colons =
        Pattern.compile("\": ").matcher(WHOLE).results().map(found -> found.end()).toList();
    int at = colons.get(field % colons.size());
    try {
      assertThat(
              recipesIn(read(WHOLE.substring(0, at) + value + ", \"was\": " + WHOLE.substring(at))))
          .allSatisfy(
              recipe ->
                  assertThat(read(RecipeJson.write(recipe).toString()))
                      .allMatch(ImportEntry.Usable.class::isInstance));
    } catch (FailureException refused) {
      assertThat(refused).hasMessageMatching("(version|recipes): .*");
    }
  }

  @Test
  void aBangLosesTheSessionInItsPath() {
    assertThat(recipesIn(read(BANG.replace("/?q=", "/s;jsessionid=AB?q="))))
        .extracting(Recipe::fastestPath)
        .containsExactly("https://www.example.com/s?q={query}");
  }

  @Test
  void aBangThatWantsAnUnencodedValueIsSkippedOrWarnedOf() {
    List<ImportEntry> entries =
        read(
            """
            [{"s": "Repo", "u": "https://example.com/{{{s}}}?tab=all", "fmt": []},
             {"s": "Docs", "u": "https://example.com/docs?q={{{s}}}", "fmt": ["open_base_path"]},
             {"s": "Wiki", "u": "https://example.com/wiki/{{{s}}}", "fmt": ["url_encode_placeholder"]}]""");

    assertThat(problemsIn(entries)).singleElement().asString().contains("entry 1", "unencoded");
    assertThat(entries.subList(1, 3))
        .extracting(entry -> ((ImportEntry.Usable) entry).warnings().size())
        .containsExactly(1, 0);
  }
}
