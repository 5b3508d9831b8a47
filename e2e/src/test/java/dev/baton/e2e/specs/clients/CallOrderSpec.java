package dev.baton.e2e.specs.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Spec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Calls that a client sends without waiting for answers run in its order. */
class CallOrderSpec extends Spec {
  private static final int ROUNDS = 6;
  private static final String CALL =
      """
      {"jsonrpc":"2.0","id":"%s","method":"tools/call","params":{"name":"%s","arguments":{"page_id":"%s",%s}}}
      """;

  @Test
  void formsThatAreFilledAndSubmittedTogetherOverStdioArriveWhole() throws IOException {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <form onsubmit="record('sent', [a.value, b.value, c.value].join(' ')); return false">
                  <input id=a><input id=b><input id=c>
                  %s
                </form>
                """
                    .formatted(
                        String.join(
                            "",
                            rounds().stream()
                                .map("<button id=send%d>Send</button>"::formatted)
                                .toList()))));
    var lines = new StringBuilder();
    for (int round : rounds()) {
      for (String field : List.of("a", "b", "c")) {
        String arguments = "\"ref\":\"#%s\",\"value\":\"%s\"".formatted(field, field + round);
        lines.append(CALL.formatted(field + round, "browser_fill", page.id(), arguments));
      }
      String button = "\"ref\":\"#send%d\"".formatted(round);
      lines.append(CALL.formatted("send" + round, "browser_click", page.id(), button));
    }

    Process bridge = startBridge();
    try {
      bridge.getOutputStream().write(lines.toString().getBytes(UTF_8));
      bridge.getOutputStream().flush();

      assertThat(bridge.inputReader(UTF_8).lines().limit(ROUNDS * 4L))
          .hasSize(ROUNDS * 4)
          .allMatch(answer -> answer.contains("\"isError\":false"));
      assertThat(site.recorded("sent"))
          .isEqualTo(rounds().stream().map("a%1$d b%1$d c%1$d"::formatted).toList());
    } finally {
      bridge.destroy();
    }
  }

  private static List<Integer> rounds() {
    return IntStream.range(0, ROUNDS).boxed().toList();
  }

  private Process startBridge() throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    var command =
        new ProcessBuilder(java, "-jar", Project.JAR.toString(), "stdio", "--url", relay.url())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    command.environment().put("BATON_TOKEN", agent.token());
    return command.start();
  }
}
