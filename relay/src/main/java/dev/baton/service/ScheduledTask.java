package dev.baton.service;

import static java.util.stream.Collectors.joining;

import com.google.common.escape.Escaper;
import com.google.common.xml.XmlEscapers;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The Windows login service: a Task Scheduler task. A task for the user's own logon needs no
 * administrator rights.
 *
 * @param folder holds the task's definition and the log
 */
record ScheduledTask(Path folder, String user, ProgramRunner programs) implements LoginService {
  private static final Escaper XML = XmlEscapers.xmlContentEscaper();

  @Override
  public Path file() {
    return folder.resolve("task.xml");
  }

  /** Overrides the defaults that stop a task on battery power and after three days. */
  @Override
  public String definition(RelayCommand relay) {
    // javaw opens no console window, and so has no standard streams.
    var words = new ArrayList<>(relay.commandLine("javaw.exe", "-Dbaton.output=" + log()));
    // A task has no variables, but on Windows only an administrator sees another user's command.
    if (relay.databaseUrl() != null) {
      words.addAll(List.of("--database", relay.databaseUrl()));
    }
    return """
        <?xml version="1.0"?>
        <Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
          <RegistrationInfo>
            <Description>Baton relay</Description>
          </RegistrationInfo>
          <Triggers>
            <LogonTrigger>
              <UserId>%1$s</UserId>
            </LogonTrigger>
          </Triggers>
          <Principals>
            <Principal id="User">
              <UserId>%1$s</UserId>
              <LogonType>InteractiveToken</LogonType>
              <RunLevel>LeastPrivilege</RunLevel>
            </Principal>
          </Principals>
          <Settings>
            <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
            <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
            <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
            <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
            <Priority>5</Priority>
          </Settings>
          <Actions Context="User">
            <Exec>
              <Command>%2$s</Command>
              <Arguments>%3$s</Arguments>
            </Exec>
          </Actions>
        </Task>
        """
        .formatted(
            XML.escape(user),
            XML.escape(quoted(words.get(0))),
            XML.escape(words.stream().skip(1).map(ScheduledTask::quoted).collect(joining(" "))));
  }

  /** A backslash is doubled only where a quote follows it. Java expands an unquoted wildcard. */
  private static String quoted(String word) {
    return word.matches("[^\\s\"*?]+")
        ? word
        : '"' + word.replaceAll("(\\\\+)(?=\"|$)", "$1$1").replace("\"", "\\\"") + '"';
  }

  /** schtasks reads little-endian UTF-16 with a byte order mark. */
  @Override
  public Charset charset() {
    return Charset.forName("x-UTF-16LE-BOM");
  }

  @Override
  public void start() {
    programs.runOrFail("schtasks", "/Create", "/F", "/TN", taskName(), "/XML", file().toString());
    programs.runOrFail("schtasks", "/Run", "/TN", taskName());
  }

  @Override
  public void stop() {
    if (programs.succeeds("schtasks", "/Query", "/TN", taskName())) {
      programs.run("schtasks", "/End", "/TN", taskName());
      programs.runOrFail("schtasks", "/Delete", "/F", "/TN", taskName());
    }
  }

  @Override
  public boolean startsAtLogin() {
    return List.of("Ready", "Running").contains(state());
  }

  @Override
  public boolean isRunning() {
    return state().equals("Running");
  }

  /** Includes the user's name, since task names are shared by all users of a computer. */
  private String taskName() {
    return "Baton for " + user.substring(user.indexOf('\\') + 1);
  }

  /** Uses PowerShell, which prints the state in English; schtasks translates it. */
  private String state() {
    return programs
        .run(
            "powershell",
            "-NoProfile",
            "-Command",
            "(Get-ScheduledTask '" + taskName().replace("'", "''") + "').State")
        .output();
  }

  @Override
  public String log() {
    return folder.resolve("baton.log").toString();
  }
}
