package dev.baton.console.pages;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.baton.store.Database;
import dev.baton.store.ListSql;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Finds the rows of one page of a list, so that only those are loaded from their stores. */
final class ListStore {
  private record Key(String id, long workspaceId) {}

  private static final Splitter WORDS = Splitter.on(CharMatcher.whitespace()).omitEmptyStrings();

  /** Bounds the size of the SQL, which has one condition for each word. */
  private static final int MAX_WORDS = 20;

  private final Database database;

  ListStore(Database database) {
    this.database = database;
  }

  <T> ListResult<T> page(ListSql list, Filter filter, BiFunction<String, Long, T> load) {
    return page(list, filter, word -> word, load);
  }

  /** {@code toTerm} normalizes a search word to match the list's searchable text. */
  <T> ListResult<T> page(
      ListSql list, Filter filter, UnaryOperator<String> toTerm, BiFunction<String, Long, T> load) {
    String from = " FROM " + list.rows();
    var values = new HashMap<String, Object>();
    for (String word : Iterables.limit(WORDS.split(filter.search()), MAX_WORDS)) {
      String pattern = "%" + toTerm.apply(word).replaceAll("[!%_]", "!$0") + "%";
      int n = values.size();
      // SQLite's lower() handles only ASCII, so the word is also tried as it was typed.
      from +=
          " AND (lower(%1$s) LIKE :lower%2$s ESCAPE '!' OR %1$s LIKE :typed%2$s ESCAPE '!')"
              .formatted(list.text(), n);
      values.put("lower" + n, pattern.toLowerCase(Locale.ROOT));
      values.put("typed" + n, pattern);
    }
    if (filter.workspace().isPresent()) {
      from += " AND " + list.inWorkspace();
      values.put("workspaceId", filter.workspace().get().id());
    }
    long total =
        database.query(
            "SELECT count(*)" + from, query -> query.bindMap(values).mapTo(long.class).one());
    int page = (int) Math.min(filter.page(), Math.max(0, total - 1) / filter.size() + 1);
    values.put("limit", filter.size());
    values.put("offset", (page - 1L) * filter.size());
    List<Key> keys =
        database.query(
            "SELECT "
                + list.key()
                + from
                + " ORDER BY "
                + list.order()
                + " LIMIT :limit OFFSET :offset",
            query -> query.bindMap(values).mapTo(Key.class).list());
    return new ListResult<>(
        keys.stream().map(key -> load.apply(key.id, key.workspaceId)).toList(),
        filter,
        page,
        total);
  }

  long count(ListSql list) {
    return database.query(
        "SELECT count(*) FROM " + list.rows(), query -> query.mapTo(long.class).one());
  }
}
