package dev.baton.recipe.files;

import static java.util.stream.Collectors.groupingBy;

import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import dev.baton.store.Database;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Stores a file's entries: all that are usable or, if anything fails, none. */
public final class Import {
  /**
   * What came of it.
   *
   * @param imported the usable entries: those added, those updated to a new version, and those that
   *     were there already
   */
  public record Report(
      int imported, int added, int updated, int unchanged, int skipped, List<Skipped> reasons) {}

  /** The entries that could not be used for one reason, and where the first of them is. */
  public record Skipped(String reason, int count, String first) {}

  private final RecipeStore store;
  private final long workspaceId;
  private final Set<RecipeId> seen = new HashSet<>();
  private final List<Entry.Unusable> unusable = new ArrayList<>();
  private int added;
  private int updated;

  private Import(RecipeStore store, long workspaceId) {
    this.store = store;
    this.workspaceId = workspaceId;
  }

  public static Report of(
      List<Entry> entries, Database database, RecipeStore store, long workspaceId) {
    var run = new Import(store, workspaceId);
    database.atomically(() -> entries.forEach(run::take));
    return run.report();
  }

  private void take(Entry given) {
    if (!(given instanceof Entry.Usable entry)) {
      unusable.add((Entry.Unusable) given);
      return;
    }
    Optional<StoredRecipe> earlier =
        Optional.ofNullable(entry.id())
            .flatMap(id -> store.find(workspaceId, id))
            .or(
                () ->
                    store
                        .sameTask(workspaceId, entry.recipe())
                        .filter(same -> entry.id() == null || !seen.contains(same.id())));
    RecipeId id =
        earlier
            .map(StoredRecipe::id)
            .or(() -> Optional.ofNullable(entry.id()))
            .orElseGet(RecipeId::random);
    if (!seen.add(id)) {
      unusable.add(
          new Entry.Unusable(
              entry.place(), "an earlier entry has the same id, or the same site and title"));
    } else if (earlier.isEmpty()) {
      store.put(workspaceId, id, entry.version(), entry.recipe(), entry.health(), entry.failures());
      added++;
    } else if (!earlier.get().recipe().equals(entry.recipe())) {
      store.put(
          workspaceId,
          id,
          Math.max(entry.version(), earlier.get().version() + 1),
          entry.recipe(),
          entry.health(),
          entry.failures());
      updated++;
    }
  }

  private Report report() {
    List<Skipped> reasons =
        unusable.stream()
            .collect(groupingBy(Entry.Unusable::reason, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(alike -> new Skipped(alike.get(0).reason(), alike.size(), alike.get(0).place()))
            .sorted(Comparator.comparingInt(Skipped::count).reversed())
            .toList();
    return new Report(
        seen.size(), added, updated, seen.size() - added - updated, unusable.size(), reasons);
  }
}
