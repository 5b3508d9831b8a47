package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalTest {
  private static Properties properties(String pairs) throws IOException {
    var properties = new Properties();
    properties.load(new StringReader(pairs.replace(';', '\n')));
    return properties;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      sun.stdout.encoding=cp850;native.encoding=Cp1252 | IBM850
      stdout.encoding=cp850;native.encoding=Cp1252     | IBM850
      native.encoding=Cp1252                           | UTF-8
      stdout.encoding=Cp1252;native.encoding=Cp1252    | UTF-8
      sun.stderr.encoding=cp850                        | UTF-8
      sun.stdout.encoding=ANSI_X3.4-1968               | UTF-8
      sun.stdout.encoding=cp65001                      | UTF-8
      """)
  void aConsoleGetsItsCodePageAndAllElseUtf8(String system, Charset expected) throws IOException {
    assertThat(Terminal.charsetOf("stdout", properties(system))).isEqualTo(expected);
  }

  @Test
  void aPathIsQuotedForTheSystemsShell() {
    assertThat(Terminal.quoted("/home/zoë/data", "Linux")).isEqualTo("/home/zoë/data");
    assertThat(Terminal.quoted("/it's $5", "Mac OS X")).isEqualTo("'/it'\\''s $5'");
    assertThat(Terminal.quoted("C:\\data", "Windows 11")).isEqualTo("C:\\data");
    assertThat(Terminal.quoted("C:\\R&D", "Windows 11")).isEqualTo("\"C:\\R&D\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      baton.command=./baton;java.class.path=b.jar;sun.java.command=b.jar pair | ./baton
      java.class.path=a b.jar;sun.java.command=a b.jar pair                   | java -jar 'a b.jar'
      java.class.path=classes;sun.java.command=dev.baton.cli.Baton pair       | baton
      """)
  void suggestedCommandsUseTheLauncherThatStartedBaton(String system, String expected)
      throws IOException {
    assertThat(Terminal.launcher(properties("os.name=Linux;" + system))).isEqualTo(expected);
  }

  @Test
  void aNameThatTheLocaleGarbledIsNotStored(@TempDir Path data) {
    var output = new StringWriter();
    var both = new PrintWriter(output);

    int code = Baton.run(both, both, "workspace", "add", "Zo\uFFFD", "--data", data.toString());

    assertThat(code).isEqualTo(2);
    assertThat(output.toString()).contains("UTF-8 locale");
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aFolderThatTheLocaleGarbledIsNotMade(@TempDir Path data) {
    var environment = Map.of("BATON_DATA", data + "/Zo\uFFFD");

    assertThat(RunningRelay.run(environment, Clock.systemUTC(), "agent", "list").err())
        .contains("UTF-8 locale");
    assertThat(data).isEmptyDirectory();
  }
}
