package dev.baton.service;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;

/** The Linux login service: a systemd user unit. */
record SystemdUnit(Path configFolder, ProgramRunner programs) implements LoginService {
  private static final String UNIT = "baton.service";

  @Override
  public Path file() {
    return configFolder.resolve("systemd/user").resolve(UNIT);
  }

  @Override
  public String definition(RelayCommand relay) {
    return """
        [Unit]
        Description=Baton relay

        [Service]
        Type=exec
        Environment=LC_ALL=C.UTF-8%s
        ExecStart=%s
        # How a JVM ends after SIGTERM.
        SuccessExitStatus=143
        # Only the relay gets SIGTERM. It stops each Chromium before its Xvfb.
        KillMode=mixed
        TimeoutStopSec=30
        # A tab that is killed for lack of memory must not stop the relay.
        OOMPolicy=continue
        Restart=on-failure
        RestartSec=5

        [Install]
        WantedBy=default.target
        """
        .formatted(
            relay.databaseUrl() == null
                ? ""
                : " " + quotedVariable("BATON_DATABASE=" + relay.databaseUrl()),
            relay.commandLine("java").stream().map(SystemdUnit::quoted).collect(joining(" ")));
  }

  /** In a command, systemd expands {@code $} even between quotes. */
  private static String quoted(String word) {
    return quotedVariable(word).replace("$", "$$");
  }

  /** systemd expands {@code %} even between quotes. */
  private static String quotedVariable(String word) {
    return word.matches("[\\w./:+=,@-]+")
        ? word
        : '"' + word.replaceAll("[\\\\\"]", "\\\\$0").replace("%", "%%") + '"';
  }

  @Override
  public void start() {
    programs.runOrFail("systemctl", "--user", "daemon-reload");
    programs.runOrFail("systemctl", "--user", "enable", UNIT);
    programs.runOrFail("systemctl", "--user", "restart", UNIT);
  }

  @Override
  public void stop() {
    programs.runOrFail("systemctl", "--user", "disable", "--now", UNIT);
  }

  @Override
  public boolean startsAtLogin() {
    return programs.succeeds("systemctl", "--user", "is-enabled", UNIT);
  }

  @Override
  public boolean isRunning() {
    return programs.succeeds("systemctl", "--user", "is-active", UNIT);
  }

  @Override
  public String log() {
    return "journalctl --user -u baton";
  }
}
