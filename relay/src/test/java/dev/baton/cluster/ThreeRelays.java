package dev.baton.cluster;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Postgres;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.Wait;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Three relays on one PostgreSQL. The agent uses the first, and its browser the second. */
public abstract class ThreeRelays {
  protected static final String SITE = "https://example.com";

  protected final ManualClock clock = new ManualClock();
  protected String databaseUrl;
  protected RunningRelay first;
  protected RunningRelay second;
  protected RunningRelay third;
  protected SimulatedBrowser browser;
  protected Client agent;

  @BeforeEach
  final void startRelays(@TempDir Path folder) {
    databaseUrl = Postgres.newMigratedDatabase();
    first = start(folder.resolve("first"));
    second = start(folder.resolve("second"));
    third = start(folder.resolve("third"));
    awaitAllServing();
    agent = first.agent("ada");
    first.cli("identity", "add", "mail", SITE);
    browser = new SimulatedBrowser(second, "--name", "laptop");
  }

  private RunningRelay start(Path data) {
    return RunningRelay.onPostgres(data, databaseUrl, clock, flags());
  }

  protected void awaitAllServing() {
    for (RunningRelay relay : all()) {
      Wait.until(
          () -> relay.cluster().members().others().stream().filter(Member::serving).count() == 2);
    }
  }

  protected String[] flags() {
    return new String[] {"--no-crawl"};
  }

  protected List<RunningRelay> all() {
    return List.of(first, second, third);
  }

  protected Client agentOn(RunningRelay relay) {
    return new Client(relay, agent.token());
  }

  /** Moves the shared clock, and runs what becomes due on every relay. */
  protected void advanceTime(Duration time) {
    clock.advance(time);
    all().forEach(relay -> relay.advanceTime(Duration.ZERO));
  }

  protected String newHandoff(Object... arguments) {
    Object[] all = Stream.concat(Stream.of("identity", "mail"), Stream.of(arguments)).toArray();
    return agent.call("browser_handoff", all).get("handoff_id");
  }

  protected String stateOf(String handoff) {
    return agent.call("browser_handoff_wait", "handoff_id", handoff, "timeout_s", 0).get("state");
  }

  /** The actions in the audit trail that start with {@code action}, from every relay. */
  protected List<String> audited(String action) {
    all().forEach(RunningRelay::audit);
    return first.audit("--action", action).findValuesAsText("action");
  }

  @AfterEach
  final void stopRelays() {
    Postgres.restoreAccess(databaseUrl);
    all().parallelStream().forEach(RunningRelay::close);
    Postgres.drop(databaseUrl);
  }
}
