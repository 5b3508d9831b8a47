package dev.baton.cli;

import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import dev.baton.backup.Credential;
import dev.baton.backup.PostgresTarget;
import dev.baton.backup.PreparedRestore;
import dev.baton.backup.RestoreTarget;
import dev.baton.backup.SqliteTarget;
import dev.baton.failure.FailureException;
import dev.baton.store.DatabaseUrl;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton restore}. */
@CommandLine.Command(
    name = "restore",
    description = "Check a backup, and put it in place of the data. Stop the relay first.")
final class RestoreCommand implements Runnable {
  private final CommandContext context;

  @Parameters(paramLabel = "FILE", description = "What baton backup wrote.")
  private Path file = Path.of("");

  @Option(
      names = "--force",
      description = "Replace data that is there. It is kept in the data folder.")
  private boolean force;

  RestoreCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public void run() {
    DatabaseUrl url = context.databaseUrl();
    RestoreTarget target =
        url == null
            ? new SqliteTarget(context.unopenedFolder())
            : new PostgresTarget(
                context.unopenedFolder(), url, context::isAnyRelayRunning, context.clock);
    try (var restore = new PreparedRestore(file, target, context.clock)) {
      List<Credential> present = restore.currentCredentials().orElse(List.of());
      var changes = new CredentialChanges(restore.credentials, present);
      if (!force && target.hasData()) {
        throw FailureException.invalid(
            "%s is a valid backup, but %s already has data. Nothing was changed. To replace it, add --force.\n%s"
                .formatted(file, target.name(), changes.text("would be"))
                .strip());
      }
      print(restore, changes, restore.replace());
    }
    if (url != null && context.unopenedFolder().hasDatabase()) {
      context.warn(
          "A command without --database would still use %s. Move that file away once you no longer need it."
              .formatted(context.unopenedFolder().database()));
    }
  }

  private void print(PreparedRestore restore, CredentialChanges changes, Optional<Path> kept) {
    var fields = new LinkedHashMap<String, Object>();
    fields.put("restored", true);
    Optional<String> madeAt = Optional.ofNullable(restore.madeAt).map(Object::toString);
    madeAt.ifPresent(time -> fields.put("made_at", time));
    kept.ifPresent(path -> fields.put("previous", path.toString()));
    fields.put("cancelled_handoffs", restore.cancelledHandoffs);
    fields.put("credentials", changes.valid());
    fields.put("lost", changes.lost());
    context.print(
        fields,
        "Restored %s%s.\n%sUnfinished handoffs cancelled: %d. Console sessions and pairing links have ended.\n%s"
            .formatted(
                file,
                madeAt.map(time -> ", made at " + time).orElse(""),
                kept.map(path -> "The data that was there is kept as " + path + ".\n").orElse(""),
                restore.cancelledHandoffs,
                changes.text("are")));
  }

  /** Compares the credentials in the backup with those in the current data. */
  private final class CredentialChanges {
    private final List<Credential> restored;
    private final List<Credential> present;

    CredentialChanges(List<Credential> restored, List<Credential> present) {
      this.restored = restored;
      this.present = present;
    }

    List<? extends Map<String, ?>> valid() {
      Set<Credential> before = Set.copyOf(present);
      return restored.stream()
          .map(
              each ->
                  rowOf(each)
                      .put("valid_again", !before.contains(each))
                      .put("revoke", revokeCommand(each))
                      .buildOrThrow())
          .toList();
    }

    List<? extends Map<String, ?>> lost() {
      Set<String> kept = restored.stream().map(Credential::id).collect(toSet());
      // A newer device is not lost: its browser has it, and reports it again.
      return present.stream()
          .filter(each -> each.kind() != Credential.Kind.DEVICE)
          .filter(each -> !kept.contains(each.id()))
          .map(each -> rowOf(each).buildOrThrow())
          .toList();
    }

    String text(String verb) {
      return section(
              "These credentials %s valid. Check each one that is valid again, since it may have been revoked after the backup:"
                  .formatted(verb),
              valid())
          + section("These came after the backup, and %s gone:".formatted(verb), lost());
    }
  }

  private static String section(String heading, List<? extends Map<String, ?>> rows) {
    return rows.isEmpty() ? "" : "\n" + heading + "\n" + Table.of(rows).indent(2);
  }

  private static ImmutableMap.Builder<String, Object> rowOf(Credential credential) {
    return ImmutableMap.<String, Object>builder()
        .put("kind", Ascii.toLowerCase(credential.kind().name()))
        .put("name", RecipeText.printable(credential.name()))
        .put("access", credential.access());
  }

  private String revokeCommand(Credential credential) {
    String noun =
        switch (credential.kind()) {
          case AGENT, OAUTH_CLIENT -> "agent";
          case BROWSER -> "browser";
          case DEVICE -> "device";
        };
    return context.suggestedCommand(noun + " revoke " + Terminal.quoted(credential.holder()));
  }
}
