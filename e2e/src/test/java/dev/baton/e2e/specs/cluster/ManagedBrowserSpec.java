package dev.baton.e2e.specs.cluster;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Cluster;
import dev.baton.e2e.harness.ManagedRelay;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Sites;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A managed browser runs on the relay that has its profile, whichever relay an agent calls. */
class ManagedBrowserSpec {
  @AutoClose private final Sites sites = new Sites();
  @AutoClose private final ManagedRelay managed = ManagedRelay.inCluster();
  private final Cluster cluster = requireNonNull(managed.cluster);

  @Test
  void aRelayWithoutTheProfileUsesTheBrowserAndStartsItWhereTheProfileIs() {
    var site = sites.at("127.0.0.1");
    var signIn =
        site.route(
            "/in",
            request -> Response.html("<h1>Welcome</h1>").header("Set-Cookie", "session=ann"));
    var home =
        site.route(
            "/", request -> Response.html("<h1>Cookies: " + request.header("Cookie") + "</h1>"));
    managed.relay.cli("browser", "add", "desk");
    managed.openAllowed(managed.agent, "desk", signIn);
    var other = cluster.relay(1);

    try (var agent = new Agent(managed.agent.name(), managed.agent.token(), other.url())) {
      assertThat(agent.open(home).snapshot()).contains("session=ann");

      cluster.relay(2).cli("browser", "stop", "desk");
      managed.awaitNoProcess();

      assertThat(agent.open(home).snapshot()).contains("session=ann");
    }
    var profile = managed.relay.data().relativize(managed.folderOf("desk"));
    assertThat(cluster.relays())
        .filteredOn(relay -> relay.data().resolve(profile).toFile().exists())
        .containsExactly(managed.relay);
  }
}
