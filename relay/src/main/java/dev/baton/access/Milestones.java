package dev.baton.access;

import com.google.common.base.Ascii;
import dev.baton.store.Database;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The steps of the set-up that leave no other trace. Each is reached once, and stays so. */
public final class Milestones {
  /** Stored by name. */
  public enum Milestone {
    CLIENT_CONNECTED,
    PRACTICE_DONE
  }

  private final Database database;
  private final Set<Milestone> known = ConcurrentHashMap.newKeySet();

  Milestones(Database database) {
    this.database = database;
  }

  /** Only the first call touches the database. */
  public void reach(Milestone milestone) {
    if (known.add(milestone) && !isReached(milestone)) {
      database.update("INSERT OR IGNORE INTO setting VALUES (?, 'reached')", nameOf(milestone));
    }
  }

  public boolean isReached(Milestone milestone) {
    return database.number("SELECT count(*) FROM setting WHERE name = ?", nameOf(milestone)) > 0;
  }

  private static String nameOf(Milestone milestone) {
    return Ascii.toLowerCase(milestone.name());
  }
}
