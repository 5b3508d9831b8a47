package dev.baton.cli;

import dev.baton.audit.Actor;
import dev.baton.audit.AuditEvent;
import dev.baton.console.SignInStore;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code baton console}. */
@CommandLine.Command(
    name = "console",
    description = "Print a link that signs you in to the console. It is good once, for 30 minutes.")
final class ConsoleCommand implements Runnable {
  private final CommandContext context;

  @Option(
      names = "--sign-out",
      description = "Instead, sign every browser out of the console, and void the unused links.")
  private boolean signOut;

  ConsoleCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public void run() {
    if (signOut) {
      context.withExistingData(
          admin -> {
            admin.audit().record(AuditEvent.of(Actor.COMMAND_LINE, "console.sign_out"));
            context.print(
                Map.of("signed_out", new SignInStore(admin.database(), context.clock).endAll()),
                "Every browser is signed out of the console.");
          });
      return;
    }
    context.withData(
        admin -> {
          var signIns = new SignInStore(admin.database(), context.clock);
          String link = signIns.newLink(admin.relayUrl(), SignInStore.Landing.CONSOLE);
          admin.audit().record(AuditEvent.of(Actor.COMMAND_LINE, "console.link"));

          context.print(
              Map.of("link", link),
              "Open this link to sign in to the console, and give it to nobody.\nIt is good once, for %d minutes.\n\n  %s\n%s"
                  .formatted(
                      SignInStore.LINK_TTL.toMinutes(), link, context.warningUnlessRunning(admin)));
        });
  }
}
