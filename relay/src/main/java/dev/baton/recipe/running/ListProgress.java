package dev.baton.recipe.running;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How far a list of rows has run.
 *
 * @param checksum of the whole list: enough to notice another list, too short to reveal a value
 * @param outcomes for each finished row, {@code c} if it completed and {@code f} if it failed
 */
public record ListProgress(int checksum, String outcomes) {
  static ListProgress start(List<Map<String, String>> rows) {
    String text = rows.stream().map(TreeMap::new).toList().toString();
    return new ListProgress(Hashing.sha256().hashString(text, UTF_8).asInt() & 0xffff, "");
  }

  /** The index of the current row. */
  int row() {
    return outcomes.length();
  }

  boolean hasCompleted(int row) {
    return outcomes.charAt(row) == 'c';
  }

  ListProgress afterRow(boolean completed) {
    return new ListProgress(checksum, outcomes + (completed ? 'c' : 'f'));
  }
}
