package dev.baton.console;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Operator;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Starts one relay for each test class. Each test gets a new sign-in and its own workspace. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ConsoleFixture {
  private final AtomicInteger workspaces = new AtomicInteger();

  RunningRelay relay;
  Operator operator;
  String workspace;

  @BeforeAll
  final void startRelay(@TempDir Path data) {
    relay = new RunningRelay(data, "--recipe-host", "127.0.0.1");
  }

  @BeforeEach
  final void signIn() {
    operator = Operator.signIn(relay);
    workspace = relay.access().workspaces().add("w" + workspaces.incrementAndGet()).name();
  }

  @AfterAll
  final void stopRelay() {
    relay.close();
  }

  /** The list at {@code path}, filtered by this test's workspace. */
  String inOwnWorkspace(String path) {
    return path + "?workspace=" + workspace;
  }
}
