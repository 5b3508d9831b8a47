package dev.baton.e2e.specs.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Page;
import dev.baton.e2e.harness.AccessibilityCheck;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.net.http.HttpRequest;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The parts of OAuth approval that need a real browser: cross-site cookies, and the page's content
 * security policy.
 */
class ApprovalSpec extends Spec {
  @BeforeEach
  @AfterEach
  void signOut() {
    relay.cli("console", "--sign-out");
  }

  private String authorizationUrl(String callback) {
    String metadata =
        "{\"client_name\": \"Hosted chat\", \"redirect_uris\": [\"%s\"]}".formatted(callback);
    HttpRequest.Builder registration =
        Http.to(relay.url() + "/oauth/register")
            .POST(HttpRequest.BodyPublishers.ofString(metadata));
    return relay.url()
        + "/oauth/authorize?response_type=code&state=mine&code_challenge_method=S256&code_challenge="
        + "x".repeat(43)
        + "&client_id="
        + Json.parse(Http.send(registration).body()).required("client_id").asText();
  }

  @Test
  void theOperatorComesFromTheClientsSiteSignsInApprovesAndIsTakenBack() {
    var loopback = sites.at("localhost");
    String connected = site.page("/connected", "<h1>Connected</h1>");
    String callback = loopback.route("/callback", request -> Response.redirect(connected));
    String start =
        site.page("/start", "<a href='%s'>Connect</a>".formatted(authorizationUrl(callback)));

    Page tab = person.visit(start);
    tab.getByText("Connect").click();
    tab.getByLabel("Sign-in link").fill(relay.cli("console").get("link").asText());
    Person.button(tab, "Sign in").click();
    Person.button(tab, "Approve").waitFor();
    tab.navigate(start);
    tab.getByText("Connect").click();
    assertThat(tab.locator("dd strong").innerText()).isEqualTo(loopback.origin());
    AccessibilityCheck.check(tab, "approval");
    tab.getByLabel("view:").check();
    Person.button(tab, "Approve").click();

    Wait.until("the client's own page", () -> !site.requests("/connected").isEmpty());
    assertThat(loopback.requests("/callback").get(0).parameter("code")).isNotEmpty();
    assertThat(relay.cli("agent", "list"))
        .filteredOn(row -> row.get("name").asText().equals("Hosted chat"))
        .extracting(row -> row.get("role").asText())
        .containsExactly("view");
    relay.cli("agent", "revoke", "Hosted chat");
  }
}
