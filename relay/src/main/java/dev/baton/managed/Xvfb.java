package dev.baton.managed;

import dev.baton.token.Secrets;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An X server in memory, for one browser. Only a program that can read its cookie may connect. */
final class Xvfb {
  static final String PROGRAM = "Xvfb";
  static final int WIDTH = 1280;
  static final int HEIGHT = 900;

  private static final Duration START_TIMEOUT = Duration.ofSeconds(10);
  private static final int ANY_ADDRESS_FAMILY = 0xffff;

  private Xvfb() {}

  /** Returns what a client needs in its environment. */
  static Map<String, String> start(
      BrowserFolder folder, Map<String, String> environment, Watchdog watchdog)
      throws IOException, StartFailure {
    Path authority = writeAuthority(folder.path().resolve("Xauthority"));
    Path log = folder.path().resolve("xvfb.log");
    var command =
        new ProcessBuilder(
            Programs.find(PROGRAM, environment).map(Path::toString).orElse(PROGRAM),
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-auth",
            authority.toString(),
            "-screen",
            "0",
            WIDTH + "x" + HEIGHT + "x24");
    Process server =
        watchdog.start(Programs.setEnvironment(command, environment).redirectError(log.toFile()));
    String number =
        CompletableFuture.supplyAsync(() -> server.inputReader().lines().findFirst().orElse(""))
            .completeOnTimeout("", START_TIMEOUT.toSeconds(), TimeUnit.SECONDS)
            .join();
    if (number.isEmpty()) {
      throw new StartFailure("Xvfb did not start. Its output is in " + log + ".");
    }
    return Map.of("DISPLAY", ":" + number, "XAUTHORITY", authority.toString());
  }

  /** One entry in the format of libXau, for any host and display. */
  private static Path writeAuthority(Path file) throws IOException {
    try (var entry = new DataOutputStream(Files.newOutputStream(file))) {
      entry.writeShort(ANY_ADDRESS_FAMILY);
      entry.writeUTF("");
      entry.writeUTF("");
      entry.writeUTF("MIT-MAGIC-COOKIE-1");
      byte[] cookie = Secrets.bytes(16);
      entry.writeShort(cookie.length);
      entry.write(cookie);
    }
    return file;
  }
}
