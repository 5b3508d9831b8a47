package dev.baton.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.access.Workspace;
import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.Sql;
import dev.baton.protocol.HandoffMove;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;

class AccessPagesTest extends ConsoleFixture {
  private static final String HOSTILE = "\"><img src=x onerror=alert(1)>'&";

  private SimulatedBrowser browserWithMail(String name) {
    var browser = new SimulatedBrowser(relay, "--name", name, "--workspace", workspace);
    relay.cli("identity", "add", "mail", "https://example.com", "--workspace", workspace);
    return browser;
  }

  private List<String> consoleAuditActions() {
    return relay
        .audit("--workspace", workspace)
        .valueStream()
        .filter(entry -> entry.get("actor").asText().equals("console"))
        .map(entry -> entry.get("action").asText())
        .toList();
  }

  @Test
  void anAgentIsAddedGivenARoleAndRevokedAndItsTokenShownOnce() throws IOException {
    Element form = operator.page("/agents").expectFirst("form[action=/agents]");
    String shownAt =
        operator
            .submit(form, "name", "ada", "role", "edit", "workspace", workspace)
            .headers()
            .firstValue("Location")
            .orElseThrow();
    Document shown = operator.page(shownAt);
    var ada = new Client(relay, shown.expectFirst(".secret pre").text());

    assertThat(shown.select("summary").eachText()).contains("Claude Code", "VS Code");
    assertThat(operator.page(shownAt).html() + relay.dataFolderText()).doesNotContain(ada.token());
    ada.call("browser_pages");

    operator.submitAndFollow(inOwnWorkspace("/agents"), "/role", "role", "view");
    assertThat(ada.tryCall("browser_open", "url", "https://example.com").get("error/code"))
        .isEqualTo("forbidden");

    operator.submitAndFollow(inOwnWorkspace("/agents"), "/revoke");
    assertThat(Client.send(ada.post(Json.object())).statusCode()).isEqualTo(401);
    assertThat(consoleAuditActions()).containsExactly("agent.add", "agent.role", "agent.revoke");
  }

  @Test
  void aRoleCanBeTakenAwayUnlessItIsTheLast() {
    Client eve = relay.agent("eve");
    String id = Long.toString(relay.access().workspaces().getNamed(workspace).id());
    relay.cli("agent", "role", "eve", "view", "--workspace", workspace);
    assertThat(
            operator.page(inOwnWorkspace("/agents")).select("dialog [selected]").eachAttr("value"))
        .containsExactly(workspace, "view");

    operator.submitAndFollow(
        inOwnWorkspace("/agents"), "/role", "role", "none", "workspace", workspace);

    assertThat(eve.tryCall("browser_pages", "in_workspace", id).get("error/code"))
        .isEqualTo("forbidden");
    assertThat(
            relay
                .audit("--workspace", workspace, "--action", "agent.role")
                .findValuesAsText("detail"))
        .containsExactly("view", "none");
    assertThat(relay.run("agent", "role", "eve", "none").err()).contains("only role");
    relay.cli("agent", "role", "eve", "edit", "--workspace", workspace);
    relay.cli("agent", "role", "eve", "none", "--workspace", "default");
    assertThat(eve.tryCall("browser_open", "url", "https://example.com").text())
        .contains("baton pair --workspace " + id);
  }

  @Test
  void anOldPageCannotRevokeANewAgentOfTheSameName() {
    relay.agent("bob", "--workspace", workspace);
    Element revoke = operator.page(inOwnWorkspace("/agents")).expectFirst("form[action$=/revoke]");
    relay.cli("agent", "revoke", "bob");
    Client newBob = relay.agent("bob", "--workspace", workspace);

    String next = operator.submit(revoke).headers().firstValue("Location").orElseThrow();

    assertThat(operator.page(next).select(".problem").text()).contains("has been revoked");
    newBob.call("browser_pages");
  }

  @Test
  void anIdentityIsAddedDisabledEnabledAndRemoved() {
    String list = inOwnWorkspace("/identities");
    String also = "https://example.net, https://example.org";

    assertThat(
            operator
                .submitAndFollow(
                    list,
                    "/identities",
                    "name",
                    "mail",
                    "origin",
                    "https://example.com",
                    "also",
                    also,
                    "workspace",
                    workspace)
                .select("tbody")
                .text())
        .contains("mail", "example.com", "example.net", "example.org", "active");
    assertThat(operator.submitAndFollow(list, "/disable").select(".state").text())
        .isEqualTo("disabled");
    assertThat(operator.submitAndFollow(list, "/enable").select(".state").text())
        .isEqualTo("active");
    assertThat(operator.submitAndFollow(list, "/remove").select("tbody tr")).isEmpty();
    assertThat(consoleAuditActions())
        .containsExactly("identity.add", "identity.disable", "identity.enable", "identity.remove");
  }

  @Test
  void aRefusedFormSaysWhyAndKeepsWhatWasTyped() {
    Document page =
        operator.submitAndFollow(
            "/identities", "/identities", "name", HOSTILE, "origin", "https://co.uk");

    assertThat(page.select(".problem").text()).contains("public suffix");
    assertThat(page.expectFirst("[name=name]").val()).isEqualTo(HOSTILE);
    assertThat(page.expectFirst("[name=origin]").val()).isEqualTo("https://co.uk");
  }

  @Test
  void aBadQueryGetsAnErrorThatNamesTheCause() {
    assertThat(operator.get("/browsers?workspace=nowhere").body()).contains("no workspace nowhere");
    assertThat(operator.get("/audit?before=x").statusCode()).isEqualTo(400);
    assertThat(List.of("/browsers?page=-1", "/browsers?page=x", "/audit?hours=99999999999999"))
        .allMatch(path -> operator.get(path).statusCode() == 200);
  }

  @Test
  void revokingABrowserClosesItsSocket() {
    SimulatedBrowser browser = browserWithMail("laptop");
    assertThat(operator.page(inOwnWorkspace("/browsers")).select(".state").text())
        .isEqualTo("online");

    assertThat(operator.submitAndFollow(inOwnWorkspace("/browsers"), "/revoke").select("tbody tr"))
        .isEmpty();

    relay.advanceUntilDone(browser.socket.closed);
    assertThat(consoleAuditActions()).containsExactly("browser.revoke");
  }

  @Test
  void aHandoffIsListedWithoutItsLinkOrUrlAndCanBeCancelledOnlyWhileUnfinished() {
    SimulatedBrowser browser = browserWithMail("desk");
    Client agent = relay.agent("cy", "--workspace", workspace);
    var asked =
        agent.call("browser_handoff", "identity", "mail", "url", "https://example.com/private");

    assertThat(operator.page(inOwnWorkspace("/handoffs")).html())
        .contains("waiting", "desk", asked.get("handoff_id"))
        .doesNotContain("/private", asked.get("link").replaceAll(".*/", ""));
    assertThat(
            operator
                .submitAndFollow(inOwnWorkspace("/handoffs"), "/cancel")
                .select(".state")
                .text())
        .isEqualTo("cancelled");
    assertThat(
            relay.audit("--agent", "cy", "--action", "handoff.cancelled").findValuesAsText("actor"))
        .containsExactly("console");

    String id = agent.call("browser_handoff", "identity", "mail").get("handoff_id");
    Element cancel =
        operator.page(inOwnWorkspace("/handoffs")).expectFirst("form[action$=/cancel]");
    browser.move(id, null, HandoffMove.OPEN, HandoffMove.DONE);
    Document after =
        operator.page(operator.submit(cancel).headers().firstValue("Location").orElseThrow());

    assertThat(after.select(".problem").text()).contains("already ended");
    assertThat(after.select(".state").eachText()).containsExactly("done", "cancelled");
  }

  @Test
  void htmlInNamesAndReasonsIsEscaped() {
    operator.submitAndFollow("/workspaces", "/workspaces", "name", HOSTILE);
    new SimulatedBrowser(relay, "--name", HOSTILE, "--workspace", HOSTILE);
    relay.cli("identity", "add", HOSTILE, "https://example.com", "--workspace", HOSTILE);
    relay
        .agent(HOSTILE, "--workspace", HOSTILE)
        .call("browser_handoff", "identity", HOSTILE, "reason", HOSTILE);

    for (String path :
        "/ /setup /workspaces /browsers /identities /agents /handoffs /audit".split(" ", -1)) {
      Document page = operator.page(path);
      assertThat(page.select("main").text()).as(path).contains(HOSTILE);
      assertThat(page.select("main img, [onerror]")).as(path).isEmpty();
    }
  }

  @Test
  void tenThousandBrowsersArePagedAndSearched() {
    Workspace own = relay.access().workspaces().getNamed(workspace);
    relay
        .database()
        .batch(
            "INSERT INTO browser (id, name, workspace_id, secret_hash) VALUES (?, ?, ?, '')",
            batch ->
                IntStream.range(0, 10_000)
                    .forEach(n -> batch.add("b_" + n, "pc-%04d".formatted(n), own.id())));

    Document first = operator.page(inOwnWorkspace("/browsers"));
    Document second = operator.page("/browsers" + first.expectFirst("[rel=next]").attr("href"));
    Document last = operator.page(inOwnWorkspace("/browsers") + "&page=9999");

    assertThat(first.select("tbody tr")).hasSize(25);
    assertThat(second.select(".pager span").text()).isEqualTo("26–50 of 10000");
    assertThat(last.select("tbody th").eachText()).endsWith("pc-9999");
    assertThat(last.select("[rel=next]")).isEmpty();
    assertThat(operator.page("/browsers?q=PC-123").select("tbody tr")).hasSize(10);
    assertThat(operator.page("/identities").select("input[name=browser]")).hasSize(1);
    Sql.update(relay.database(), "DELETE FROM browser WHERE workspace_id = ?", own.id());
  }

  @Test
  void pagingTheAuditTrailKeepsTheFilter() {
    Client agent = relay.agent("dee", "--workspace", workspace);
    IntStream.range(0, 51).forEach(n -> agent.call("browser_pages"));

    Document first = operator.page("/audit?agent=dee&action=browser_pages&hours=1");
    Document second = operator.page("/audit" + first.expectFirst("[rel=next]").attr("href"));

    assertThat(first.select("tbody tr")).hasSize(50);
    assertThat(second.select("tbody th").eachText()).containsExactly("browser_pages");
  }
}
