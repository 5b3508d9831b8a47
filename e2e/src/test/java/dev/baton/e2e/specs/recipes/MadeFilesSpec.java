package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Recipes that extract rows or save a page, and upload what they made. */
class MadeFilesSpec extends ShopSpec {
  private static final Map<String, Integer> PAGES = Map.of("Lucca", 2, "Namur", 3, "Ghent", 1);
  private static final String ATTACH =
      """
      <input type=file id=file aria-label=Attachment onchange="files[0].text().then((text) =>
        used(files[0].name + ': ' + (text.startsWith('%PDF') ? 'PDF' : text.trim().split('\\n').pop())))">""";

  @BeforeEach
  void serveTrees() {
    site.page("/attach", UsageLog.SCRIPT + "<h1>Attach</h1>" + ATTACH);
    site.route(
        "/trees",
        request -> {
          String town = request.parameter("town");
          String asked = request.parameter("page");
          int page = asked == null || asked.isEmpty() ? 1 : Integer.parseInt(asked);
          String next = "<a href='?town=%s&page=%d'>Next</a>".formatted(town, page + 1);
          return shop.page(
              "Trees of " + town,
              """
              <table id=trees><tr><th>Tree<th>Town<tr><td>Ash %1$d<td>%2$s<tr><td>Elm %1$d<td>%2$s</table>"""
                      .formatted(page, town)
                  + (page < PAGES.get(town) ? next : ""));
        });
  }

  @Test
  void anExtractionThatWasContinuedIsOneStepForAllRows() {
    var page = agent.open(site.url("/trees?town=Lucca"));
    var first = page.call("browser_extract", "ref", "#trees", "next", "text=Next", "max_rows", 3);
    page.call("browser_extract", "cursor", first.string("next_cursor"));
    page.call("browser_logs");
    var id = recipes.save(page, "list the trees of Lucca");

    var longer = run(id, Map.of("town", "Namur"));
    var withoutNext = run(id, Map.of("town", "Ghent"));

    assertThat(recipes.pick(id).field("ui_procedure").path("steps").findValuesAsText("action"))
        .containsExactly("navigate", "extract");
    assertCompleted(longer);
    assertThat(longer.field("rows").asInt()).isEqualTo(6);
    assertThat(longer.field("complete").asBoolean()).isTrue();
    assertThat(longer.string("csv")).contains("Tree,Town", "Ash 1,Namur", "Elm 3,Namur");
    assertThat(withoutNext.field("complete").asBoolean()).isFalse();
    assertThat(withoutNext.string("csv")).contains("Elm 1,Ghent");
  }

  @Test
  void aTableIsNotFoundByTheValuesThatASearchPutInIt() {
    var page =
        open(
            """
            <div class=row><input type=search aria-label=Town
              oninput="for (const row of trees.tBodies[0].rows) row.hidden = !row.textContent.includes(value)"></div>
            <div class=row><table id=trees><thead><tr><th>Tree<th>Town
              <tbody><tr><td>Elm<td>Lucca<tr><td>Ash<td>San Remo</table></div>""");
    page.fill("input", "Lucca");
    page.call("browser_extract", "ref", "#trees");

    var run = run(recipes.save(page, "list the trees of Lucca"), Map.of("town", "Remo"));

    assertCompleted(run);
    assertThat(run.string("csv")).contains("Ash,San Remo").doesNotContain("Elm");
  }

  @Test
  void aPagedVirtualGridIsExtractedForEachRowOfAList() {
    var page = agent.open(site.url("/widgets/ag-grid.html?rows=45&page=25&columns=3"));
    page.call("browser_extract", "next", "role=button[name=\"Next Page\"]");
    var id = recipes.save(page, "export 45 rows");

    var list =
        agent.call(
            "run_recipe",
            "recipe_id",
            id,
            "inputs_list",
            List.of(Map.of("rows", "60"), Map.of("rows", "7")));

    assertCompleted(list);
    assertThat(list.each("rows", "rows")).containsExactly("60", "7");
    assertThat(list.each("rows", "complete")).containsOnly("true");
  }

  @Test
  void theRunsOwnExtractionIsUploadedUnlessItIsIncomplete() {
    var page = agent.open(site.url("/trees?town=Lucca"));
    var table = page.call("browser_extract", "next", "text=Next");
    page.navigate(site.url("/attach"));
    page.call("browser_upload", "ref", "#file", "file_id", table.string("file_id"));
    var id = recipes.save(page, "attach the trees of Lucca");

    assertCompleted(run(id, Map.of("town", "Namur")));
    var incomplete = run(id, Map.of("town", "Ghent"));

    assertThat(incomplete.string("reason")).contains("incomplete");
    assertThat(usage.all()).containsExactly("table.csv: Elm 2,Lucca", "table.csv: Elm 3,Namur");
  }

  @Test
  void theRunsOwnSavedPageIsUploadedAndReturned() {
    var page = agent.open(site.url("/trees?town=Lucca"));
    var pdf = page.call("browser_save", "format", "pdf");
    page.navigate(site.url("/attach"));
    page.call("browser_upload", "ref", "#file", "file_id", pdf.string("file_id"));

    var run = run(recipes.save(page, "attach the page of Lucca"), Map.of("town", "Namur"));

    assertCompleted(run);
    assertThat(run.string("file_id")).isNotEqualTo(pdf.string("file_id"));
    assertThat(run.string("link")).contains("/v1/files/");
    assertThat(usage.all()).containsExactly("Trees of Lucca.pdf: PDF", "Trees of Namur.pdf: PDF");
  }

  @Test
  void theRunsOwnDownloadIsUploadedButAnotherFileOfItsNameIsAParameter() {
    site.route(
        "/export",
        request ->
            Response.text("text/csv", request.parameter("town"))
                .header("Content-Disposition", "attachment; filename=yield.csv"));
    var page =
        open("<form action=/export><input id=t name=town><button>Export</button></form>" + ATTACH);
    page.fill("#t", "Lucca");
    var download = page.click("text=Export").each("downloads", "download_id").get(0);
    var file = page.call("browser_download", "download_id", download);
    page.call("browser_upload", "ref", "#file", "file_id", file.string("file_id"));
    assertCompleted(run(recipes.save(page, "attach the yield of Lucca"), Map.of("town", "Namur")));

    page.call("browser_upload", "ref", "#file", "name", "yield.csv", "content_base64", "YQ==");
    var other = page.call("save_recipe", "task", "attach a file");

    assertThat(usage.all()).containsExactly("yield.csv: Lucca", "yield.csv: Namur", "yield.csv: a");
    assertThat(other.field("parameters").toString()).contains("file");
  }

  @Test
  void aReadWithoutLinksStaysWithout() {
    var page = agent.open(site.url("/trees?town=Lucca"));
    page.call("browser_read", "links", false);

    var run = run(recipes.save(page, "read about Lucca"), Map.of("town", "Namur"));

    assertThat(run.string("markdown")).contains("Namur", "Next").doesNotContain("page=2");
  }
}
