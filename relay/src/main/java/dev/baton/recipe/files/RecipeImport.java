package dev.baton.recipe.files;

import static java.util.Objects.requireNonNullElseGet;

import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeRow;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stores a file's usable entries atomically: all of them or, if anything fails, none. */
public final class RecipeImport {
  /**
   * The counts of an import.
   *
   * @param imported the usable entries: added, updated to a new version, or unchanged
   */
  public record Report(
      int imported,
      int added,
      int updated,
      int unchanged,
      int skipped,
      List<Skipped> reasons,
      List<Warning> warnings) {}

  /** The entries that could not be used for one reason, and where the first of them is. */
  public record Skipped(String reason, int count, String first) {}

  /** Something that the recipe of an imported entry does not reproduce. */
  public record Warning(String place, String message) {}

  private final RecipeStore store;
  private final long workspaceId;
  private final long now;
  private final Set<RecipeId> seen = new HashSet<>();
  private final Set<String> seenTasks = new HashSet<>();
  private final Map<String, Skipped> skipped = new LinkedHashMap<>();
  private final List<Warning> warnings = new ArrayList<>();
  private final List<RecipeRow> rows = new ArrayList<>();
  private int added;

  public RecipeImport(RecipeStore store, long workspaceId, Clock clock) {
    this.store = store;
    this.workspaceId = workspaceId;
    this.now = clock.millis();
  }

  /** Queues an entry. Nothing is stored until {@link #finish}. */
  public void add(ImportEntry given) {
    if (!(given instanceof ImportEntry.Usable entry)) {
      skip(given.place(), ((ImportEntry.Unusable) given).reason());
      return;
    }
    StoredRecipe earlier =
        entry.id() == null ? null : store.find(workspaceId, entry.id()).orElse(null);
    if (earlier == null) {
      earlier =
          store
              .findSameTask(workspaceId, entry.recipe())
              .filter(same -> entry.id() == null || !seen.contains(same.id()))
              .orElse(null);
    }
    RecipeId id =
        earlier != null ? earlier.id() : requireNonNullElseGet(entry.id(), RecipeId::random);
    String task = entry.recipe().task();
    if ((entry.id() == null && seenTasks.contains(task)) || !seen.add(id)) {
      skip(entry.place(), "an earlier entry has the same id, or the same site and title");
      return;
    }
    seenTasks.add(task);
    entry.warnings().forEach(message -> warnings.add(new Warning(entry.place(), message)));
    if (earlier == null || !earlier.recipe().equals(entry.recipe())) {
      int version = Math.max(entry.version(), earlier == null ? 1 : earlier.version() + 1);
      var stored =
          new StoredRecipe(
              workspaceId, id, version, entry.recipe(), entry.health(), entry.failures(), now);
      rows.add(RecipeRow.of(stored));
      added += earlier == null ? 1 : 0;
    }
  }

  private void skip(String place, String reason) {
    Skipped before = skipped.getOrDefault(reason, new Skipped(reason, 0, place));
    skipped.put(reason, new Skipped(reason, before.count + 1, before.first));
  }

  /** Stores the queued entries. */
  public Report finish() {
    store.insertAll(rows);
    List<Skipped> reasons =
        skipped.values().stream()
            .sorted(Comparator.comparingInt(Skipped::count).reversed())
            .toList();
    int unusable = reasons.stream().mapToInt(Skipped::count).sum();
    return new Report(
        seen.size(),
        added,
        rows.size() - added,
        seen.size() - rows.size(),
        unusable,
        reasons,
        warnings);
  }
}
