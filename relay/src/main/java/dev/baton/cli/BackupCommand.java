package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.audit.Actor;
import dev.baton.audit.AuditEvent;
import dev.baton.backup.Backup;
import dev.baton.store.DatabaseFile;
import dev.baton.store.StoreException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton backup}. */
@CommandLine.Command(
    name = "backup",
    description = "Write all persistent data to one file, whether or not the relay is running.")
final class BackupCommand implements Runnable {
  private final CommandContext context;

  @Parameters(paramLabel = "FILE", description = "Only you will be able to read it.")
  private Path file = Path.of("");

  @Option(names = "--force", description = "Overwrite FILE if it exists.")
  private boolean force;

  BackupCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public void run() {
    context.requireDatabaseNamed();
    Backup backup =
        Backup.make(
            context.unopenedFolder(), context.databaseUrl(), file, force, context.clock.instant());
    // Writing to an older database would migrate it, while an older relay may still be using it.
    if (backup.schema() == DatabaseFile.LATEST) {
      try {
        context.withData(
            admin -> admin.audit().record(AuditEvent.of(Actor.COMMAND_LINE, "backup")));
      } catch (StoreException e) {
        context.warn("The backup is complete, but is not in the audit trail. " + e.getMessage());
      }
    }
    context.print(
        ImmutableMap.of(
            "file", backup.file().toString(), "bytes", backup.bytes(), "schema", backup.schema()),
        "Wrote %s (%,d bytes). Keep it private: it holds recipes, the audit trail, handoff links and workspaces' webhooks.%s"
            .formatted(
                backup.file(),
                backup.bytes(),
                Files.exists(context.unopenedFolder().browsers())
                    ? " It leaves out managed browsers' profiles, and so their sign-ins, allowed sites and phones."
                    : ""));
  }
}
