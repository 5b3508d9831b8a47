package dev.baton.service;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.common.xml.XmlEscapers;
import java.nio.file.Path;
import java.time.Duration;

/** The macOS login service: a launchd agent in this user's graphical session. */
record LaunchAgent(Path home, ProgramRunner programs) implements LoginService {
  private static final String LABEL = "dev.baton.relay";
  private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
  private static final int MAX_POLLS = 120;

  @Override
  public Path file() {
    return home.resolve("Library/LaunchAgents").resolve(LABEL + ".plist");
  }

  @Override
  public String definition(RelayCommand relay) {
    return """
        <?xml version="1.0" encoding="UTF-8"?>
        <plist version="1.0">
        <dict>
          <key>Label</key>
          <string>%1$s</string>
          <key>ProgramArguments</key>
          <array>
            %2$s
          </array>%4$s
          <key>RunAtLoad</key>
          <true/>
          <key>KeepAlive</key>
          <dict>
            <key>SuccessfulExit</key>
            <false/>
          </dict>
          <key>ExitTimeOut</key>
          <integer>30</integer>
          <key>ProcessType</key>
          <string>Interactive</string>
          <key>StandardOutPath</key>
          %3$s
          <key>StandardErrorPath</key>
          %3$s
        </dict>
        </plist>
        """
        .formatted(
            LABEL,
            relay.commandLine("java").stream().map(LaunchAgent::string).collect(joining("\n    ")),
            string(log()),
            relay.databaseUrl() == null ? "" : databaseVariable(relay.databaseUrl()));
  }

  private static String databaseVariable(String url) {
    return """

          <key>EnvironmentVariables</key>
          <dict>
            <key>BATON_DATABASE</key>
            %s
          </dict>\
        """
        .formatted(string(url));
  }

  private static String string(String text) {
    return "<string>" + XmlEscapers.xmlContentEscaper().escape(text) + "</string>";
  }

  @Override
  public void start() {
    stop();
    programs.runOrFail("launchctl", "enable", target());
    programs.runOrFail("launchctl", "bootstrap", domain(), file().toString());
  }

  /** {@code bootout} can return before the relay has stopped and freed the label, so this polls. */
  @Override
  public void stop() {
    String target = target();
    programs.run("launchctl", "bootout", target);
    for (int i = 0; programs.succeeds("launchctl", "print", target); i++) {
      if (i == MAX_POLLS) {
        programs.runOrFail("launchctl", "bootout", target);
        return;
      }
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
  }

  @Override
  public boolean startsAtLogin() {
    return programs.succeeds("launchctl", "print", target());
  }

  @Override
  public boolean isRunning() {
    return programs.run("launchctl", "print", target()).output().contains("state = running");
  }

  @Override
  public String log() {
    return home.resolve("Library/Logs/baton.log").toString();
  }

  private String domain() {
    return "gui/" + programs.run("id", "-u").output();
  }

  private String target() {
    return domain() + "/" + LABEL;
  }
}
