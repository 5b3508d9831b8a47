package dev.baton.cli;

import dev.baton.audit.Actor;
import dev.baton.audit.Deed;
import dev.baton.console.SignIns;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code baton console}. */
@CommandLine.Command(
    name = "console",
    description = "Print a link that signs you in to the console. It is good once, for 30 minutes.")
final class ConsoleCommand implements Runnable {
  private final Shell shell;

  @Option(
      names = "--sign-out",
      description = "Instead, sign every browser out of the console, and void the unused links.")
  private boolean signOut;

  ConsoleCommand(Shell shell) {
    this.shell = shell;
  }

  @Override
  public void run() {
    if (signOut) {
      shell.administerExisting(
          admin -> {
            admin.audit().record(Deed.of(Actor.COMMAND_LINE, "console.sign_out"));
            shell.print(
                Map.of("signed_out", new SignIns(admin.database(), shell.clock).endAll()),
                "Every browser is signed out of the console.");
          });
      return;
    }
    shell.administer(
        admin -> {
          var signIns = new SignIns(admin.database(), shell.clock);
          String link = signIns.newLink(admin.relayUrl(), SignIns.Landing.CONSOLE);
          admin.audit().record(Deed.of(Actor.COMMAND_LINE, "console.link"));

          shell.print(
              Map.of("link", link),
              "Open this link to sign in to the console, and give it to nobody.\nIt is good once, for %d minutes.\n\n  %s\n%s"
                  .formatted(
                      SignIns.LINK_LIFETIME.toMinutes(), link, shell.warningUnlessRunning(admin)));
        });
  }
}
