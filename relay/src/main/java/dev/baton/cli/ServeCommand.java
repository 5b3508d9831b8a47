package dev.baton.cli;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import dev.baton.store.DataFolder;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;

/** {@code baton serve}. */
@CommandLine.Command(
    name = "serve",
    description = "Run the relay.",
    footer = "%nEvery flag can be a variable instead: BATON_PORT, BATON_PUBLIC_URL and so on.")
final class ServeCommand implements Callable<Integer> {
  private final Shell shell;
  @Mixin final Settings settings = new Settings();

  ServeCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public Integer call() throws Exception {
    Optional.ofNullable(settings.logLevel).ifPresent(LogLevel::apply);
    DataFolder folder = shell.folder();
    try (var relay = new Relay(folder, settings, shell.clock)) {
      ExtensionFolder.unpack(folder.extension());
      Runtime.getRuntime().addShutdownHook(new Thread(relay::close));
      shell.print(
          ImmutableMap.of(
              "url",
              relay.listener.url(),
              "public_url",
              relay.listener.address().link(""),
              "data",
              folder.path().toString(),
              "extension",
              folder.extension().toString()),
          greeting(relay, folder));
      Thread.currentThread().join();
    }
    return 0;
  }

  private String greeting(Relay relay, DataFolder folder) {
    var steps = new ArrayList<String>();
    if (relay.access.browsers().list().isEmpty()) {
      steps.add(
          "In Chrome, open chrome://extensions, turn on Developer mode, press Load unpacked\n     and choose the extension folder above.");
      steps.add("Run  " + shell.command("pair") + "  and open the link in that Chrome.");
    }
    if (relay.access.agents().list().isEmpty()) {
      steps.add(
          "Run  "
              + shell.command("agent add NAME")
              + "  and paste the configuration into your MCP client.");
    }
    return """
        Baton %s is listening on %s
          MCP        %s
          Extension  %s
          Data       %s
        """
            .formatted(
                Baton.version(),
                relay.listener.url(),
                relay.listener.address().link("/mcp"),
                folder.extension(),
                folder.path())
        + IntStream.range(0, steps.size())
            .mapToObj(
                i ->
                    (i == 0 ? "\nNext, while this keeps running:\n" : "")
                        + "  "
                        + (i + 1)
                        + ". "
                        + steps.get(i)
                        + "\n")
            .collect(joining());
  }
}
