package dev.baton.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.NodeList;

class LoginServiceTest {
  private static final String HOOK = "https://chat.example.com/a%20b?c=$d&e=<f>";
  private static final String DATA = "/data/Zoë \"B\"\\";
  private static final String DATABASE = "postgresql://u:a%20$b&c@db/baton";
  private static final RelayCommand RELAY =
      new RelayCommand(
          Path.of("/jdk"),
          Path.of("/my tools/baton.jar"),
          List.of("serve", "--data", DATA, "--notify-url", HOOK),
          DATABASE);

  private final List<String> commandsRun = new ArrayList<>();

  private LoginService serviceFor(String osName) {
    ProgramRunner programs =
        command -> {
          String line = String.join(" ", command);
          commandsRun.add(line);
          return new ProgramRunner.Exit(line.startsWith("launchctl print") ? 113 : 0, "501");
        };
    var environment = Map.of("USERDOMAIN", "R&D", "USERNAME", "zoë");
    return LoginService.of(osName, Path.of("/home"), environment, programs);
  }

  private static List<String> textsOf(LoginService service, String tag) throws Exception {
    var file = new ByteArrayInputStream(service.definition(RELAY).getBytes(service.charset()));
    NodeList all =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(file)
            .getElementsByTagName(tag);
    return IntStream.range(0, all.getLength()).mapToObj(i -> all.item(i).getTextContent()).toList();
  }

  @Test
  void systemdExpandsNothingInAnArgument() {
    LoginService service = serviceFor("Linux");

    assertThat(service.file()).hasToString("/home/.config/systemd/user/baton.service");
    assertThat(service.definition(RELAY))
        .contains(
            """
            -jar "/my tools/baton.jar" serve --data "/data/Zoë \\"B\\"\\\\" \
            --notify-url "https://chat.example.com/a%%20b?c=$$d&e=<f>"
            """,
            "Environment=LC_ALL=C.UTF-8 \"BATON_DATABASE=postgresql://u:a%%20$b&c@db/baton\"\n");
  }

  @Test
  void launchdGetsArgumentsUnchangedAndUnloadsTheOldAgentFirst() throws Exception {
    LoginService service = serviceFor("Mac OS X");

    service.start();

    assertThat(textsOf(service, "string"))
        .containsSubsequence("/jdk/bin/java", "/my tools/baton.jar", "serve", DATA, HOOK, DATABASE);
    assertThat(textsOf(service, "key")).containsSequence("EnvironmentVariables", "BATON_DATABASE");
    assertThat(commandsRun)
        .containsSubsequence(
            "launchctl bootout gui/501/dev.baton.relay",
            "launchctl bootstrap gui/501 /home/Library/LaunchAgents/dev.baton.relay.plist");
  }

  @Test
  void theWindowsTaskRunsAsThisUserWithQuotedArguments() throws Exception {
    LoginService service = serviceFor("Windows 11");

    assertThat(textsOf(service, "UserId")).containsOnly("R&D\\zoë");
    assertThat(textsOf(service, "Command")).containsExactly("/jdk/bin/javaw.exe");
    assertThat(textsOf(service, "Arguments").get(0))
        .endsWith(
            "serve --data \"/data/Zoë \\\"B\\\"\\\\\" --notify-url \""
                + HOOK
                + "\" --database "
                + DATABASE);
  }

  @Test
  void aLineBreakCannotAddASetting() {
    var arguments = List.of("serve", "--host", "a\nExecStartPost=/bin/true");

    assertThatThrownBy(() -> new RelayCommand(Path.of("/jdk"), Path.of("/a.jar"), arguments, null))
        .hasMessageContaining("line break");
  }

  @Test
  void aMissingProgramIsReportedByName() {
    ProgramRunner real = ProgramRunner::runProcess;

    assertThatThrownBy(() -> real.runOrFail("no-such-service-manager", "start"))
        .hasMessageStartingWith("no-such-service-manager start failed");
  }
}
