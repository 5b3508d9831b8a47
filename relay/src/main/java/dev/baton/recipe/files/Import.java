package dev.baton.recipe.files;

import static java.util.stream.Collectors.groupingBy;

import dev.baton.recipe.RecipeId;
import dev.baton.recipe.RecipeStore;
import dev.baton.recipe.StoredRecipe;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  private final long workspaceId;
  private final long now;
  private final Map<RecipeId, StoredRecipe> byId = new HashMap<>();
  private final Map<String, StoredRecipe> byTask = new HashMap<>();
  private final Set<RecipeId> seen = new HashSet<>();
  private final List<StoredRecipe> versions = new ArrayList<>();
  private final List<Entry.Unusable> unusable = new ArrayList<>();
  private int added;

  private Import(List<StoredRecipe> present, long workspaceId, long now) {
    this.workspaceId = workspaceId;
    this.now = now;
    present.forEach(this::index);
  }

  public static Report of(List<Entry> entries, RecipeStore store, long workspaceId, Clock clock) {
    var run = new Import(store.all(workspaceId), workspaceId, clock.millis());
    entries.forEach(run::take);
    store.putAll(run.versions);
    return run.report();
  }

  private void index(StoredRecipe stored) {
    byId.put(stored.id(), stored);
    byTask.put(stored.recipe().task(), stored);
  }

  private void take(Entry given) {
    if (!(given instanceof Entry.Usable entry)) {
      unusable.add((Entry.Unusable) given);
      return;
    }
    Optional<StoredRecipe> earlier =
        Optional.ofNullable(entry.id())
            .map(byId::get)
            .or(
                () ->
                    Optional.ofNullable(byTask.get(entry.recipe().task()))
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
    } else if (earlier.filter(stored -> stored.recipe().equals(entry.recipe())).isEmpty()) {
      int version = Math.max(entry.version(), earlier.map(StoredRecipe::version).orElse(0) + 1);
      var stored =
          new StoredRecipe(
              workspaceId, id, version, entry.recipe(), entry.health(), entry.failures(), now);
      versions.add(stored);
      index(stored);
      added += earlier.isEmpty() ? 1 : 0;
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
    int updated = versions.size() - added;
    return new Report(
        seen.size(), added, updated, seen.size() - added - updated, unusable.size(), reasons);
  }
}
