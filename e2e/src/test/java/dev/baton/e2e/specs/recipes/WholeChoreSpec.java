package dev.baton.e2e.specs.recipes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A recipe reproduces all of the work: other tabs, inner values, reads, files and choices. */
class WholeChoreSpec extends ShopSpec {
  private AgentPage openedBy(Reply reply) {
    return agent.page(reply.each("opened_pages", "page_id").get(0));
  }

  @Test
  void aValueInsideALongerTextIsATemplate() {
    var page = open("<input id=f aria-label=Filter><button onclick='used(f.value)'>Show</button>");
    page.fill("#f", "kind = 'pear' and town = 'Bergen'");
    page.click("text=Show");
    var id = recipes.save(page, "list the trees in Bergen");

    assertCompleted(run(id, Map.of("town", "Turin")));
    var quoted = agent.attempt("run_recipe", "recipe_id", id, "inputs", Map.of("town", "L'Aquila"));

    assertThat(usage.all()).last().isEqualTo("kind = 'pear' and town = 'Turin'");
    assertThat(quoted.errorMessage()).contains("quotes");
    assertThat(relay.filesContaining("Bergen")).isEmpty();
  }

  @Test
  void aPopUpThatClosesItselfIsFollowed() {
    site.page(
        "/baskets",
        "<p>Baskets <button onclick=\"opener.chosen = 'wicker'; window.close()\">Wicker</button>");
    var page =
        open(
            """
            <button onclick="open('/baskets', 'b', 'width=300,height=200')">Baskets</button>
            <button onclick="used(window.chosen ?? 'none')">Pack</button>""");
    openedBy(page.click("text=Baskets")).attempt("browser_click", "ref", "text=Wicker");
    page.click("text=Pack");
    var id = recipes.save(page, "pack the harvest");

    var run = run(id, Map.of());

    assertCompleted(run);
    assertThat(usage.all()).containsExactly("wicker", "wicker");
    assertThat(run.has("opened_pages")).isFalse();
  }

  @Test
  void anAnswerInANewTabIsReadAndAListOfThemLeavesTwoTabs() {
    site.page(
        "/crate",
        "<p id=r>Crate</p><button onclick=\"r.textContent = 'Shelf of ' + location.search\">More</button>");
    var page =
        open(
            "<input id=n aria-label=Crate oninput=\"a.search = n.value\"><a id=a target=_blank href=/crate>Locate</a>");
    page.fill("#n", "AB-17");
    var tab = openedBy(page.click("#a"));
    tab.click("text=More");
    tab.call("browser_read", "ref", "#r");
    var id = recipes.save(tab, "locate the crate AB-17");

    var one = run(id, Map.of("crate", "CD-2"));
    int pages = agent.call("browser_pages").field("pages").size();
    var list =
        agent.call(
            "run_recipe",
            "recipe_id",
            id,
            "inputs_list",
            List.of(Map.of("crate", "E-1"), Map.of("crate", "F-2"), Map.of("crate", "G-3")));

    assertCompleted(one);
    assertThat(one.string("markdown")).isEqualTo("Shelf of ?CD-2");
    assertThat(one.each("opened_pages", "url")).containsExactly(site.url("/crate?CD-2"));
    assertCompleted(list);
    assertThat(list.each("rows", "markdown"))
        .containsExactly("Shelf of ?E-1", "Shelf of ?F-2", "Shelf of ?G-3");
    assertThat(agent.call("browser_pages").field("pages")).hasSize(pages + 1);
  }

  @Test
  void everyPageOfAListIsRead() {
    var page = open("<p id=t>apple</p><button onclick=\"t.textContent = 'quince'\">Next</button>");
    page.call("browser_read");
    page.click("text=Next");
    page.call("browser_read");

    var run = run(recipes.save(page, "list the fruit"), Map.of());

    assertCompleted(run);
    assertThat(run.string("markdown")).containsSubsequence("apple", "quince");
  }

  @Test
  void anExportIsNotIrreversibleAndItsDownloadIsReturned() {
    site.route(
        "/export",
        request ->
            Response.text("text/csv", "tree,yield")
                .header("Content-Disposition", "attachment; filename=yield.csv"));
    var page = open("<form method=post action=/export><button>Export</button></form>");
    page.click("text=Export");

    var run = run(recipes.save(page, "export the yield"), Map.of());

    assertCompleted(run);
    var file =
        agent
            .page(run)
            .call("browser_download", "download_id", run.each("downloads", "download_id").get(0));
    assertThat(file.string("text")).isEqualTo("tree,yield");
  }

  @Test
  void aPostThatOnlyAnswersWithAFileIsIrreversible() {
    site.route(
        "/bill",
        request ->
            Response.text("text/csv", "12")
                .header("Content-Disposition", "attachment; filename=bill.csv"));
    var page = open("<form method=post action=/bill><button>Issue the bill</button></form>");
    page.click("text=Issue the bill");

    assertThat(run(recipes.save(page, "bill the harvest"), Map.of()).string("state"))
        .isEqualTo("handed_off");
  }

  @Test
  void aRunStartsFromAFreshPageAndFromTheDefaults() {
    var page =
        agent.open(
            site.page(
                    "/weights",
                    """
        <input id=t aria-label=Tree><select id=u aria-label=Unit><option>kg<option>lb</select><p id=r>Unknown</p>
        <button onclick="if (t.value != 'Oak') r.textContent = t.value + ' in ' + u.value">Weigh</button>""")
                + "#/scale");
    page.fill("#t", "Bramley");
    page.fill("#u", "kg");
    page.click("text=Weigh");
    page.call("browser_read", "ref", "#r");
    var id = recipes.save(page, "weigh Bramley");

    assertThat(run(id, Map.of("tree", "Russet", "unit", "lb")).string("markdown"))
        .isEqualTo("Russet in lb");
    assertThat(run(id, Map.of("tree", "Russet")).string("markdown")).isEqualTo("Russet in kg");
    assertThat(run(id, Map.of("tree", "Oak")).string("markdown")).isEqualTo("Unknown");
  }

  @Test
  void aFileIsAParameter() {
    var page =
        open(
            "<input type=file id=f aria-label=Plan><button onclick='f.files[0].text().then(used)'>Check</button>");
    page.call(
        "browser_upload", "ref", "#f", "name", "north.txt", "content_base64", base64("north rows"));
    page.click("text=Check");
    var id = recipes.save(page, "check the plan north.txt");

    var missing =
        agent.attempt("run_recipe", "recipe_id", id, "inputs", Map.of("file", "south.txt"));
    var run =
        agent.call(
            "run_recipe",
            "recipe_id",
            id,
            "inputs",
            Map.of("file", "south.txt"),
            "files",
            List.of(Map.of("name", "south.txt", "content_base64", base64("south rows"))));

    assertThat(missing.errorMessage()).contains("file_id");
    assertCompleted(run);
    assertThat(usage.all()).containsExactly("north rows", "south rows");
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  @Test
  void aFixedChoiceHasItsDefaultAndOptionsAndACheckboxIsSetAndNotFlipped() {
    var form =
        """
        <select id=s aria-label=Unit><option>Crates<option>Kilos</select>
        <label><input type=checkbox id=c %s>Ripe only</label>
        <button onclick="used(s.value + ' ' + c.checked)">Count</button>""";
    var page = open(form.formatted(""));
    page.fill("#s", "Kilos");
    page.click("text=Ripe only");
    page.click("text=Count");
    var id = recipes.save(page, "count the harvest");
    site.page("/chore", UsageLog.SCRIPT + form.formatted("checked"));

    JsonNode unit = recipes.pick(id).field("parameters").get(0);
    assertCompleted(run(id, Map.of()));
    assertCompleted(run(id, Map.of("unit", "Crates")));

    assertThat(unit.path("default").asText()).isEqualTo("Kilos");
    assertThat(unit.path("options")).map(JsonNode::asText).containsExactly("Crates", "Kilos");
    assertThat(usage.all()).containsExactly("Kilos true", "Kilos true", "Crates true");
  }

  @Test
  void theSecondResultIsTakenByPositionAndAShortListDoesNotQuarantine() {
    site.route(
        "/search",
        request -> {
          String query = request.parameter("q");
          String hit =
              "<div class='result'><h3><a href='/help?about=%1$s'>%1$s</a></h3><a href=/help>Similar</a></div>";
          return shop.page(
              "Found",
              query.equals("none")
                  ? "Nothing"
                  : "<p>Hits<section>"
                      + hit.formatted(query.length() + " early")
                      + hit.formatted(query.length() + " late")
                      + "</section>");
        });
    var page = agent.open(site.url("/"));
    page.call("browser_fill", "ref", "#q", "value", "pears", "submit", true);
    page.click("text=5 late");
    var id = recipes.save(page, "open the second result for pears");

    for (int i = 0; i < 2; i++) {
      var envelope = recipes.pick(id);
      assertThat(recipes.run(envelope, Map.of("search", "none")).string("reason"))
          .contains("no entry");
      recipes.report(envelope, false);
    }
    var run = run(id, Map.of("search", "medlars"));

    assertCompleted(run);
    assertThat(run.string("url")).endsWith("about=7%20late");
  }

  @Test
  void theCheckboxOfTheRowThatTheTaskNamesIsTicked() {
    var row = "<tr><td><input type=checkbox id=pick%s value=%1$s aria-label=Pick><td>%1$s<td>%s";
    var page =
        open(
            "<table id=t>"
                + row.formatted("Bramley", 12)
                + row.formatted("Russet", 31)
                + "</table>"
                + "<button onclick=\"used(t.querySelector(':checked').value)\">Weigh</button>");
    page.fill("#pickBramley", "true");
    page.click("text=Weigh");
    page.call("browser_read", "ref", "#t tr:first-child td:last-child");

    var run = run(recipes.save(page, "weigh the crate Bramley"), Map.of("item", "Russet"));

    assertCompleted(run);
    assertThat(usage.all()).containsExactly("Bramley", "Russet");
    assertThat(run.string("markdown")).contains("31").doesNotContain("12");
  }

  @Test
  void stepsAreListedAndASecondSaveLeavesOutThoseToSkip() {
    var page =
        open(
            """
            <button>Idle</button>
            <button onclick="used('water')">Water</button><button onclick="used('feed')">Feed</button>""");
    page.click("text=Water");
    page.click("text=Idle");
    page.click("text=Feed");
    var first =
        page.call(
            "save_recipe", "task", "feed the trees", "wordings", List.of("fertilise the orchard"));
    var second = page.call("save_recipe", "task", "feed the trees", "skip", List.of(2));

    assertThat(first.field("steps"))
        .map(JsonNode::asText)
        .containsExactly("1. Open " + site.url("/chore"), "2. Click “Water”", "3. Click “Feed”");
    assertThat(first.field("warnings").toString()).contains("Idle");
    assertThat(second.field("steps")).hasSize(2);
    assertCompleted(recipes.run(recipes.ask("fertilise the orchard"), Map.of()));
    assertThat(usage.all()).containsExactly("water", "feed", "feed");
  }

  @Test
  void aLinkWithACsrfTokenIsIrreversibleAndItsTokenIsNotStored() {
    var page = open("<a href='/help?do=prune&sectok=0849f2a1'>Prune</a>");
    page.click("text=Prune");

    var run = run(recipes.save(page, "prune the trees"), Map.of());

    assertThat(run.string("state")).isEqualTo("handed_off");
    assertThat(relay.filesContaining("0849f2a1")).isEmpty();
  }
}
