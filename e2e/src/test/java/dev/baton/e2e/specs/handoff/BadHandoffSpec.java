package dev.baton.e2e.specs.handoff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each bad request gets its own error, and changes nothing. */
class BadHandoffSpec extends Spec {
  @BeforeEach
  void addTheIdentity() {
    addIdentity(site);
  }

  @Test
  void prepareWithCloseIsRefused() {
    assertHandoffFails("invalid_argument", "identity", site.host(), "prepare", true, "close", true);
  }

  @Test
  void anOverlongReasonOrTtlIsRefused() {
    assertHandoffFails("too_large", "identity", site.host(), "reason", "x".repeat(501));
    assertHandoffFails("invalid_argument", "identity", site.host(), "ttl_s", 86_401);
  }

  @Test
  void anUnknownOrInactiveIdentityIsRefused() {
    relay.cli("identity", "disable", site.host());

    assertHandoffFails("identity_inactive", "identity", site.host());
    assertHandoffFails("identity_not_found", "identity", "nowhere.example.org");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://HOST.example.net/",
        "http://not-HOST/",
        "http://example.net/HOST",
        "http://example.net\\.HOST/",
        "http://example.net#@HOST/"
      })
  void aLookAlikeDomainIsRefused(String url) {
    assertHandoffFails(
        "outside_identity", "identity", site.host(), "url", url.replace("HOST", site.host()));
  }

  @Test
  void anotherWorkspaceIsForbidden() {
    var id = relay.cli("workspace", "add", site.host()).required("id").asInt();

    assertHandoffFails("forbidden", "identity", site.host(), "in_workspace", id);
  }

  @Test
  void anotherAgentsPageOrHandoffIsNotFound() {
    var other = newAgent();
    var page = other.open(site.page("/", "<h1>Home</h1>"));
    var handoff = other.handOff(site.host());

    assertThat(
            agent
                .attempt("browser_handoff", "identity", site.host(), "page_id", page.id())
                .errorCode())
        .isEqualTo("page_not_found");
    for (var tool : List.of("browser_handoff_wait", "browser_handoff_cancel")) {
      assertThat(agent.attempt(tool, "handoff_id", handoff.id()).errorCode())
          .isEqualTo("handoff_not_found");
    }
    assertThat(handoff.state()).isEqualTo("waiting");
  }

  @Test
  void theViewRoleCannotPrepareOrClose() {
    agent = newAgent("--role", "view");

    assertHandoffFails("forbidden", "identity", site.host(), "prepare", true);
    assertHandoffFails("forbidden", "identity", site.host(), "close", true);
  }

  @Test
  @OwnEnvironment
  void theThirtyFirstHandoffInAMinuteIsRateLimited() {
    for (var made = 0; made < 30; made++) {
      agent.handOff(site.host()).cancel();
    }

    assertHandoffFails("rate_limited", "identity", site.host());
    assertHandoffFails("rate_limited", "identity", site.host(), "prepare", true);
  }

  private void assertHandoffFails(String code, Object... arguments) {
    assertThat(agent.attempt("browser_handoff", arguments).errorCode()).isEqualTo(code);
    assertThat(agent.call("browser_pages").each("handoffs", "handoff_id")).isEmpty();
    assertThat(chromium.tabs()).hasSize(1);
  }
}
