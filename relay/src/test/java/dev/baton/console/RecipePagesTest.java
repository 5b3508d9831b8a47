package dev.baton.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.Operator;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class RecipePagesTest extends ConsoleStage {
  private static final String NOTE =
      """
      {"site": "example.com", "title": "Post <b>a note</b>", "steps": [
        {"action": "navigate", "url": "https://example.com/"},
        {"action": "click", "locator": "#post", "description": "<i>Post</i>", "irreversible": true},
        {"action": "click", "locator": "#send", "irreversible": true}]}""";

  private Document upload(String content) {
    String part = "--edge\r\nContent-Disposition: form-data; name=\"%s\"%s\r\n\r\n%s\r\n";
    String token = operator.page("/").expectFirst("[name=csrf]").val();
    String body =
        Map.of("csrf", token, "key", Operator.KEY, "workspace", workspace, "back", own("/recipes"))
                .entrySet()
                .stream()
                .map(field -> part.formatted(field.getKey(), "", field.getValue()))
                .collect(joining())
            + part.formatted("file", "; filename=\"mine.json\"", content)
            + "--edge--\r\n";
    var request =
        operator
            .request("/recipes/import")
            .header("Content-Type", "multipart/form-data; boundary=edge")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    return operator.page(Client.send(request).headers().firstValue("Location").orElseThrow());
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

    operator.act(path, "/remove");
    assertThat(relay.cli("recipes", "list", "--workspace", workspace)).isEmpty();
  }

  @Test
  void markingAStepSafeMakesAVersionAndOnlyOfTheOneThatWasSeen() {
    String path = uploadNote();
    Element late = operator.page(path).expectFirst("form[action$=/3/mark-safe]");

    operator.act(path, "/2/mark-safe");
    Document after =
        operator.page(operator.submit(late).headers().firstValue("Location").orElseThrow());

    assertThat(after.select(".problem").text()).contains("changed meanwhile");
    assertThat(after.select("dd a").eachText()).containsExactly("Version 2", "Version 1");
    assertThat(after.select("[data-state=irreversible]")).hasSize(1);
    assertThat(operator.page(path + "?version=1").select("[data-state=irreversible]")).hasSize(2);
    assertThat(operator.get(path + "?version=3").statusCode()).isEqualTo(400);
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
    assertThat(operator.page(own("/recipes") + "&q=s42.").select("tbody tr")).hasSize(1);
  }

  @Test
  void aCrawlKeepsToTheAddressRule() {
    try (var site = new LoopbackSite().page("/", "<form action=/find><input name=q></form>")) {
      String unnamed = "http://localhost:" + site.port();
      assertThat(operator.act("/recipes", "/crawl", "site", unnamed).select(".problem").text())
          .contains("Cannot crawl");
      assertThat(site.requests).isEmpty();

      Document page =
          operator.act(own("/recipes"), "/crawl", "site", site.url("/"), "workspace", workspace);
      assertThat(page.select("tbody").text()).contains("crawled");
    }
  }
}
