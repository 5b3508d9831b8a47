package dev.baton.e2e.specs.stories;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.apps.MediaWiki;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Pdf;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Everyday work on real applications through the tools alone, checked at their servers. */
@Tag(Application.TAG)
class RealWorkSpec extends Spec {
  @Test
  void createsARepositoryEditsAFileFilesAnIssueAndDownloadsTheArchiveOnGitea() throws IOException {
    var gitea = Gitea.shared();
    var account = gitea.newAccount();
    var home = "/" + account.name() + "/notes";
    person.context().clearCookies();
    var page = agent.open(gitea.url("/user/login"));
    submit(page, field("#user_name", account.name()), field("#password", account.password()));

    page.navigate(gitea.url("/repo/create"));
    submit(
        page,
        field(page.ref("textbox \"Repository Name\""), "notes"),
        field(".dropdown:has([name=issue_labels]) [role=combobox]", "Default"),
        field(page.ref("checkbox \"Initialize Repository"), "true"));
    page.call("browser_wait_for", "url", home);

    page.click("role=link[name=\"Edit File\"]");
    page.call("browser_wait_for", "text", "Editor content");
    page.fill(page.ref("textbox \"Editor content\""), "# Notes\n\nBuy (ripe) cherries.");
    page.click(page.ref("button \"Commit Changes\""));
    page.call("browser_wait_for", "url", "/src/branch/");
    var readme = gitea.get("/repos" + home + "/contents/README.md").path("content").asText();
    assertThat(Base64.getDecoder().decode(readme))
        .asString(UTF_8)
        .isEqualTo("# Notes\n\nBuy (ripe) cherries.");

    page.navigate(gitea.url(home + "/issues/new"));
    page.fill(page.ref("textbox \"Title\""), "Crust");
    page.fill(page.ref("]: Labels"), "bug");
    page.call(
        "browser_upload",
        "ref",
        page.ref("button \"Drop files"),
        "name",
        "plan.txt",
        "content_base64",
        "UGxhbg==");
    page.click(page.ref("button \"Create Issue\""));
    page.call("browser_wait_for", "url", "/issues/1");
    var issue = gitea.get("/repos" + home + "/issues/1");
    assertThat(issue.path("labels").findValuesAsText("name")).containsExactly("bug");
    assertThat(issue.path("assets").findValuesAsText("name")).containsExactly("plan.txt");

    page.navigate(gitea.url(home));
    page.click("role=button[name=\"Code\"]");
    var started = page.click("text=Download ZIP");
    if (!started.has("downloads")) {
      // Gitea packs the archive first, and its page polls until that is done.
      started = page.call("browser_wait_for", "download", true);
    }
    var archive =
        page.call(
            "browser_download", "download_id", started.each("downloads", "download_id").get(0));
    assertThat(entriesOf(archive)).contains("notes/README.md");
  }

  @Test
  void savesAReceiptAsPdfAndAttachesItToAnIssueOnGitea() {
    var receipt =
        agent.open(
            site.page(
                "/",
                """
                <title>Receipt 1042</title><h1>Receipt 1042</h1>
                <p>Cherries, 12.50, paid with 4111 1111 1111 1111</p>
                <input autocomplete="cc-number" id="card">
                <script>card.value = '4111111111111111'</script>
                """));
    var saved = receipt.call("browser_save", "format", "pdf");

    var gitea = Gitea.shared();
    var account = gitea.newAccount();
    var home = "/" + account.name() + "/expenses";
    person.context().clearCookies();
    var page = agent.open(gitea.url("/user/login"));
    submit(page, field("#user_name", account.name()), field("#password", account.password()));
    page.navigate(gitea.url("/repo/create"));
    submit(page, field(page.ref("textbox \"Repository Name\""), "expenses"));
    page.call("browser_wait_for", "url", home);
    page.navigate(gitea.url(home + "/issues/new"));
    page.fill(page.ref("textbox \"Title\""), "Refund");
    page.call(
        "browser_upload",
        "ref",
        page.ref("button \"Drop files"),
        "file_id",
        saved.string("file_id"));
    page.click(page.ref("button \"Create Issue\""));
    page.call("browser_wait_for", "url", "/issues/1");

    var asset = gitea.get("/repos" + home + "/issues/1").path("assets").path(0);
    assertThat(asset.path("name").asText()).isEqualTo("Receipt 1042.pdf");
    assertThat(Pdf.at(gitea.direct("/attachments/" + asset.path("uuid").asText())).text())
        .contains("Receipt 1042", "Cherries, 12.50, paid with ••••")
        .doesNotContain("4111");
  }

  @Test
  void searchesEditsAndComparesRevisionsOnMediaWiki() {
    var wiki = MediaWiki.shared();
    var before = wiki.wikitext("Apple");
    var page = agent.open(wiki.url("/index.php"));

    // A page's own title would lead to results or to that page, as the wiki's script has loaded or
    // not.
    page.call("browser_fill", "ref", page.ref("searchbox"), "value", "fruit", "submit", true);
    page.click(page.ref("link \"Apple\""));
    page.click("role=link[name=\"Edit\"]");
    submit(
        page,
        field(page.ref("textbox \"Wikitext source editor\""), before + " It keeps all winter."),
        field(page.ref("textbox \"Summary:\""), "Say how it keeps"));
    page.click("role=link[name=\"View history\"]");
    var comparison = page.click(page.ref("button \"Compare selected revisions\""));

    assertThat(wiki.wikitext("Apple")).endsWith(" It keeps all winter.");
    assertThat(comparison.string("title")).contains("Difference between revisions");
    assertThat(comparison.snapshot()).contains("Say how it keeps", "It keeps all winter.");
  }

  private static Map<String, String> field(String ref, String value) {
    return Map.of("ref", ref, "value", value);
  }

  private static void submit(AgentPage page, Object... fields) {
    page.call("browser_fill_form", "fields", List.of(fields), "submit", true);
  }

  private static List<String> entriesOf(Reply download) throws IOException {
    var names = new ArrayList<String>();
    try (var zip = new ZipInputStream(URI.create(download.string("link")).toURL().openStream())) {
      for (var entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        names.add(entry.getName());
      }
    }
    return names;
  }
}
