package dev.baton.e2e.specs.access;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Spec;
import java.net.http.HttpRequest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each common mistake gets its own error. */
class CommonErrorsSpec extends Spec {
  @Test
  void aWrongOrRevokedTokenGets401() {
    relay.cli("agent", "revoke", agent.name());

    for (var token : List.of("wrong", agent.token())) {
      var response =
          Http.send(
              Http.to(relay.url() + "/mcp")
                  .header("Authorization", "Bearer " + token)
                  .header("Content-Type", "application/json")
                  .POST(
                      HttpRequest.BodyPublishers.ofString(
                          "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"ping\"}")));
      assertThat(response.statusCode()).isEqualTo(401);
      assertThat(response.body()).contains("token").doesNotContain("Exception");
    }
    assertThatThrownBy(() -> agent.call("browser_pages")).isInstanceOf(RuntimeException.class);
  }

  @Test
  void anUnknownPageIdIsNotFound() {
    var reply = agent.page("p0").attempt("browser_snapshot");

    assertThat(reply.errorCode()).isEqualTo("page_not_found");
    assertThat(reply.errorMessage()).contains("browser_pages");
  }

  @Test
  void aPageThatThePersonClosedIsReportedAsClosed() {
    var page = agent.open(site.page("/", "<h1>Home</h1>"));

    chromium.devTools().close(chromium.tabsAt(site.origin()).get(0));

    eventually(() -> assertThat(agent.call("browser_pages").field("pages")).isEmpty());
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("page_closed");
  }

  @Test
  void aRefFromBeforeANavigationIsStale() {
    var page = agent.open(site.page("/", "<button onclick=\"record('clicked')\">Delete</button>"));
    var ref = page.ref("button \"Delete\"");
    page.call("browser_navigate", "action", "reload");

    var reply = page.attempt("browser_click", "ref", ref);

    assertThat(reply.errorCode()).isEqualTo("stale_ref");
    assertThat(reply.errorMessage()).contains("snapshot");
    assertThat(site.recorded("clicked")).isEmpty();
  }
}
