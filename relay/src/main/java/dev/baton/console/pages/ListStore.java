package dev.baton.console.pages;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.baton.store.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Finds the rows of one page of a list, so that only those are loaded from their stores. */
final class ListStore {
  /**
   * A list, in SQL.
   *
   * @param rows a table, and the condition on it
   * @param text what a search looks in
   * @param inWorkspace a condition on one workspace's id
   * @param term spells a word of a search as {@code text} has it
   * @param key a row's id and its workspace's
   */
  record Source(
      String rows,
      String text,
      String inWorkspace,
      String key,
      String order,
      UnaryOperator<String> term) {
    Source(String rows, String text, String inWorkspace, String key, String order) {
      this(rows, text, inWorkspace, key, order, word -> word);
    }

    /** For a table with {@code id} and {@code workspace_id}. */
    static Source of(String rows, String text, String order) {
      return new Source(rows, text, "workspace_id = ?", "id, workspace_id", order);
    }
  }

  private record Key(String id, long workspaceId) {}

  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** Each word lengthens the query. */
  private static final int MOST_WORDS = 20;

  private final Database database;

  ListStore(Database database) {
    this.database = database;
  }

  <T> ListResult<T> page(Source source, Filter filter, BiFunction<String, Long, T> load) {
    String from = " FROM " + source.rows;
    var values = new ArrayList<Object>();
    for (String word : Iterables.limit(WORDS.split(filter.search()), MOST_WORDS)) {
      String term = source.term.apply(word);
      // SQLite lowers only ASCII, so the search is tried as it was typed too.
      from += " AND (instr(lower(%1$s), ?) OR instr(%1$s, ?))".formatted(source.text);
      values.addAll(List.of(term.toLowerCase(Locale.ROOT), term));
    }
    if (filter.workspace().isPresent()) {
      from += " AND " + source.inWorkspace;
      values.add(filter.workspace().get().id());
    }
    long total = database.number("SELECT count(*)" + from, values.toArray());
    int page = (int) Math.min(filter.page(), Math.max(0, total - 1) / filter.size() + 1);
    values.addAll(List.of(filter.size(), (page - 1L) * filter.size()));
    List<Key> keys =
        database.list(
            "SELECT " + source.key + from + " ORDER BY " + source.order + " LIMIT ? OFFSET ?",
            row -> new Key(row.getString(1), row.getLong(2)),
            values.toArray());
    return new ListResult<>(
        keys.stream().map(key -> load.apply(key.id, key.workspaceId)).toList(),
        filter,
        page,
        total);
  }

  long count(Source source) {
    return database.number("SELECT count(*) FROM " + source.rows);
  }

  Choices workspaces() {
    return choices("SELECT name FROM workspace ORDER BY id");
  }

  Choices browsers() {
    return choices("SELECT name FROM browser WHERE NOT revoked ORDER BY name");
  }

  private Choices choices(String sql) {
    return new Choices(database.list(sql + " LIMIT ?", row -> row.getString(1), Choices.MOST + 1));
  }
}
