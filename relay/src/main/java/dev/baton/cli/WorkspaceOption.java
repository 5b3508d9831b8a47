package dev.baton.cli;

import dev.baton.access.AccessStores;
import dev.baton.access.Workspace;
import java.util.Optional;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --workspace}. */
final class WorkspaceOption {
  @Option(names = "--workspace", paramLabel = "W", description = "A workspace's name or id.")
  private @Nullable String nameOrId;

  Optional<Workspace> resolve(AccessStores access) {
    return Optional.ofNullable(nameOrId).map(access.workspaces()::getNamed);
  }

  /** The given workspace, or else {@code default}. */
  Workspace resolveOrDefault(AccessStores access) {
    return resolve(access).orElseGet(() -> access.workspaces().getNamed("default"));
  }

  /** Appends this flag to a suggested command line, if the flag was given. */
  String appendTo(String words) {
    return nameOrId == null ? words : words + " --workspace " + Terminal.quoted(nameOrId);
  }

  /** Matches the given workspace's id, or every id if the flag was not given. */
  LongPredicate filter(AccessStores access) {
    Optional<Workspace> only = resolve(access);
    return id -> only.isEmpty() || only.get().id() == id;
  }
}
