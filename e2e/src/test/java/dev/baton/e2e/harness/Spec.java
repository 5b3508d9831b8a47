package dev.baton.e2e.harness;

import org.junit.jupiter.api.extension.ExtendWith;

/**
 * The base class of browser specs. It provides a relay, a browser paired with "Allow all sites"
 * that shows one empty tab, a new agent, and a site that nobody has visited. Specs share the relay
 * and the browser unless they ask for an {@link OwnEnvironment}.
 *
 * <p>A failure leaves the screen, the logs and the replies in {@code e2e/target/failures}.
 */
@ExtendWith(EnvironmentExtension.class)
public abstract class Spec {
  protected Relay relay;
  protected Chromium chromium;
  protected Person person;
  protected Agent agent;
  protected Sites sites;
  protected Site site;

  /** Only with {@link OwnEnvironment#phone}. */
  protected Phone phone;

  /** Only with {@link OwnEnvironment#cluster}. */
  protected Cluster cluster;

  TestEnvironment environment;

  /** Adds another agent; {@code flags} are those of {@code baton agent add}. */
  protected Agent newAgent(String... flags) {
    return environment.newAgent(flags);
  }

  /** Adds an identity for a site, named after its host, and returns that name. */
  protected String addIdentity(Site of) {
    relay.cli("identity", "add", of.host(), of.origin());
    return of.host();
  }

  /** Waits until the browser is connected to the relay. */
  protected void awaitOnline() {
    environment.awaitOnline();
  }

  /** Waits until the relay has noticed that the browser is gone. */
  protected void awaitOffline() {
    Wait.until("the browser to be offline", () -> !relay.hasBrowserOnline());
  }

  /** Ends an agent's MCP client, and starts another with the same token. */
  protected Agent reconnect(Agent previous) {
    previous.close();
    return environment.connect(previous.name(), previous.token());
  }

  void attachEnvironment(TestEnvironment next) {
    environment = next;
    relay = next.relay;
    chromium = next.chromium;
    person = next.person;
    phone = next.phone;
    cluster = next.cluster;
    sites = new Sites();
    site = sites.fresh("example.com");
    if (next.startsWithAgent) {
      agent = newAgent();
    }
  }

  void releaseEnvironment() {
    try {
      environment.cleanUp();
    } finally {
      sites.close();
    }
  }
}
