package dev.baton.e2e.specs.extraction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.apps.MediaWiki;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Spec;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Extraction from real applications, compared with what their APIs return. */
@Tag(Application.TAG)
class ExtractApplicationsSpec extends Spec {
  @Test
  void theIssuesOfAGiteaRepositoryAreReadAcrossPages() {
    var gitea = Gitea.shared();
    var owner = gitea.newAccount().name();
    gitea.post("/admin/users/" + owner + "/repos", Map.of("name", "list"));
    var titles = Csv.each(45, i -> "Task " + i);
    for (var title : titles) {
      gitea.post("/repos/" + owner + "/list/issues", Map.of("title", title));
    }
    var page = agent.open(gitea.url("/" + owner + "/list/issues?sort=oldest"));

    var reply = page.call("browser_extract", "next", "text=Next");

    assertThat(Csv.allRowsOf(reply))
        .map(row -> row.split(",", 2)[0])
        .containsExactlyInAnyOrderElementsOf(titles);
  }

  @Test
  void theMessagesOfMediaWikiAreReadAcrossPages() {
    var wiki = MediaWiki.shared();
    var api = "/api.php?action=query&meta=allmessages&format=json&amprefix=log";
    var names = Json.parse(Http.get(wiki.direct(api)).body()).findValuesAsText("name");
    var page = agent.open(wiki.url("/index.php?title=Special:AllMessages&prefix=log&limit=50"));

    var reply = page.call("browser_extract", "next", page.ref("\"Next page\""));

    assertThat(names).hasSizeGreaterThan(100);
    assertThat(Csv.allRowsOf(reply))
        .map(row -> row.split("[ ,]", 2)[0])
        .containsExactlyInAnyOrderElementsOf(names);
  }
}
