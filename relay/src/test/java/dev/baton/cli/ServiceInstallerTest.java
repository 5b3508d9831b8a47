package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.service.LoginService;
import dev.baton.service.ProgramRunner;
import dev.baton.store.DataFolder;
import dev.baton.store.RelayLock;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Uses a fake systemd, whose "relay" only locks the folder that the service definition names. */
class ServiceInstallerTest {
  @TempDir Path home;
  private LoginService service;
  private RelayLock running;
  private boolean hasBus = true;

  @BeforeEach
  void makeService() {
    service = LoginService.of("Linux", home, Map.of(), this::systemctl);
  }

  @AfterEach
  void stop() {
    if (running != null) {
      running.close();
      running = null;
    }
  }

  private ProgramRunner.Exit systemctl(String... command) {
    if (!hasBus) {
      return new ProgramRunner.Exit(1, "Failed to connect to bus");
    }
    if (command[2].equals("disable") || command[2].equals("restart")) {
      stop();
    }
    if (command[2].equals("restart") && !definition().equals("broken")) {
      running = RelayLock.acquire(folder(definition()));
    }
    return new ProgramRunner.Exit(command[2].equals("is-active") && running == null ? 3 : 0, "");
  }

  private String definition() {
    try {
      return Files.readString(service.file());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private DataFolder folder(String name) {
    return DataFolder.open(home.resolve(name));
  }

  private void install(String name) throws IOException {
    new ServiceInstaller(service, folder(name), Duration.ZERO).install(name);
  }

  @Test
  void aServiceReplacesTheEarlierOneOnTheSameFolderOrAnother() throws IOException {
    install("a");
    install("a");
    install("b");

    assertThat(RelayLock.isHeld(folder("a"))).isFalse();
    assertThat(RelayLock.isHeld(folder("b"))).isTrue();
  }

  @Test
  void aFolderLockedByAnotherRelayLeavesThePreviousServiceRunning() throws IOException {
    install("a");

    RelayLock inTerminal = RelayLock.acquire(folder("b"));
    assertThatThrownBy(() -> install("b")).hasMessageContaining("Another relay is running");
    inTerminal.close();

    assertThat(definition()).isEqualTo("a");
    assertThat(RelayLock.isHeld(folder("a"))).isTrue();
  }

  @Test
  void installFailsIfTheRelayDoesNotStart() {
    assertThatThrownBy(() -> install("broken")).hasMessageContaining("did not start");
  }

  @Test
  void aSystemWithoutAServiceManagerKeepsNoFile() {
    hasBus = false;

    assertThatThrownBy(() -> install("a")).hasMessageContaining("Failed to connect to bus");

    assertThat(service.file()).doesNotExist();
  }
}
