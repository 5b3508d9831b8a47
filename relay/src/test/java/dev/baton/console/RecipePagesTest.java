package dev.baton.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.LoopbackSite;
import java.net.URLEncoder;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipePagesTest extends ConsoleFixture {
  private static final String NOTE =
      """
      {"site": "example.com", "title": "Post <b>a note</b>", "steps": [
        {"action": "navigate", "url": "https://example.com/"},
        {"action": "click", "locator": "#post", "description": "<i>Post</i>", "irreversible": true},
        {"action": "click", "locator": "#send", "irreversible": true}]}""";

  private Document upload(String content) {
    Element form = operator.page(inOwnWorkspace("/recipes")).expectFirst("form[action$=/import]");
    var answer = operator.upload(form, content, "workspace", workspace);
    return operator.page(answer.headers().firstValue("Location").orElseThrow());
  }

  private String uploadNote() {
    return upload(NOTE).expectFirst("tbody a").attr("href");
  }

  @Test
  void aRecipeShowsItsStepsAndHealthAsTextAndCanBeExportedAndRemoved() {
    String path = uploadNote();

    assertThat(operator.page(path).select("main").text())
        .contains("Post <b>a note</b>", "unproven", "2. click", "#post", "<i>Post</i>");
    Element export = operator.page("/recipes").expectFirst("form[action$=/export]");
    assertThat(operator.submit(export, "workspace", workspace).body())
        .isEqualTo(relay.run("recipes", "export", "--workspace", workspace).out());
    assertThat(operator.submit(operator.page(path).expectFirst("form[action$=/export]")).body())
        .isEqualTo(operator.submit(export, "workspace", workspace).body());
    assertThat(
            operator
                .submitAndFollow("/recipes", "/export", "site", "example.net")
                .select(".problem")
                .text())
        .contains("no recipe for example.net");

    assertThat(operator.submitAndFollow(path + "&q=note", "/remove").expectFirst("[name=q]").val())
        .isEqualTo("note");
    assertThat(relay.cli("recipes", "list", "--workspace", workspace)).isEmpty();
  }

  @Test
  void markingAStepSafeAddsAVersionAndFailsFromAStalePage() {
    String path = uploadNote();
    Element late = operator.page(path).expectFirst("form[action$=/3/mark-safe]");

    operator.submitAndFollow(path, "/2/mark-safe");
    Document after =
        operator.page(operator.submit(late).headers().firstValue("Location").orElseThrow());

    assertThat(after.select(".problem").text()).contains("changed meanwhile");
    assertThat(after.select("dd a").eachText()).containsExactly("Version 2", "Version 1");
    assertThat(after.select("[data-state=irreversible]")).hasSize(1);
    assertThat(operator.page(path + "&version=1").select("[data-state=irreversible]")).hasSize(2);
    assertThat(operator.get(path + "&version=3").statusCode()).isEqualTo(400);
  }

  @Test
  void aStepThatWasMarkedSafeShowsItAndCanBeMadeIrreversibleAgain() {
    String path = uploadNote();
    String id = relay.cli("recipes", "list", "--workspace", workspace).at("/0/id").asText();

    assertThat(operator.submitAndFollow(path, "/2/mark-safe").select("tbody .state").eachText())
        .containsExactly("marked safe", "irreversible");
    assertThat(operator.submitAndFollow(path, "/2/unmark-safe").select("tbody .state").eachText())
        .containsExactly("irreversible", "irreversible");
    relay.cli("recipes", "mark-safe", id, "3", "--workspace", workspace);
    JsonNode undone =
        relay.cli("recipes", "mark-safe", id, "3", "--undo", "--workspace", workspace);

    assertThat(undone.findValues("safe")).isEmpty();
    assertThat(undone.findValues("irreversible")).hasSize(2);
    assertThat(
            relay.audit("--workspace", workspace, "--actor", "console").findValuesAsText("detail"))
        .containsExactly("Added 1, updated 0, unchanged 0, skipped 0", "step 2", "step 2");
  }

  @ParameterizedTest
  @CsvSource({
    "proven, Post the stale note {text}",
    "stale note, Post the stale note {text}",
    "github.com/notes, Post the stale note {text}",
    "unproven, Search Wikipedia (English)",
    "post THE note {words}, Post the stale note {text}",
    "www.github.com, Post the stale note {text}",
    "https://en.wikipedia.org/wiki/Main_Page, Search Wikipedia (English)",
    "english wikipedia, Search Wikipedia (English)"
  })
  void aSearchMatchesHealthSiteUrlAndTitleWords(String search, String title) {
    upload(
        """
        [{"site": "github.com", "title": "Post the stale note {text}", "health": "proven", "parameters": [{"name": "text"}],
          "fastest_path": "https://github.com/?q={text}"},
         {"site": "en.wikipedia.org", "title": "Search Wikipedia (English)", "fastest_path": "https://en.wikipedia.org/"}]""");

    Document found =
        operator.page(inOwnWorkspace("/recipes") + "&q=" + URLEncoder.encode(search, UTF_8));

    assertThat(found.select("tbody th").eachText()).containsExactly(title);
  }

  @Test
  void anotherFileFromTheSamePageIsImportedAndTheFirstAgainIsRefused() {
    Element form = operator.page(inOwnWorkspace("/recipes")).expectFirst("form[action$=/import]");
    operator.upload(form, NOTE, "workspace", workspace);
    operator.upload(form, NOTE.replace("example.com", "example.org"), "workspace", workspace);

    var again = operator.upload(form, NOTE, "workspace", workspace);

    Document page = operator.page(again.headers().firstValue("Location").orElseThrow());
    assertThat(page.select("tbody tr")).hasSize(2);
    assertThat(page.select(".problem").text()).contains("sent before");
  }

  @Test
  void aBadFileIsNamedAndNothingImported() {
    Document page = upload("{\"site\": ");

    assertThat(page.select(".problem").text())
        .contains("mine.json", "line 1", "Nothing was imported");
    assertThat(page.select("tbody tr")).isEmpty();
  }

  @Test
  void manyRecipesArePagedAndSearched() {
    Document page =
        upload(
            IntStream.range(0, 60)
                .mapToObj(n -> NOTE.replace("example.com", "s" + n + ".example.com"))
                .collect(joining(",", "[", "]")));

    assertThat(page.select(".pager span").text()).isEqualTo("1–25 of 60");
    assertThat(operator.page(inOwnWorkspace("/recipes") + "&q=s42.").select("tbody tr")).hasSize(1);
  }

  @Test
  void aCrawlObeysTheAddressRule() {
    try (var site = new LoopbackSite().page("/", "<form action=/find><input name=q></form>")) {
      String unnamed = "http://localhost:" + site.port();
      assertThat(
              operator
                  .submitAndFollow("/recipes", "/crawl", "site", unnamed)
                  .select(".problem")
                  .text())
          .contains("Cannot crawl");
      assertThat(site.requests).isEmpty();

      Document page =
          operator.submitAndFollow(
              inOwnWorkspace("/recipes"), "/crawl", "site", site.url("/"), "workspace", workspace);
      assertThat(page.select("tbody").text()).contains("crawled");
    }
  }
}
