package dev.baton.cluster;

import dev.baton.store.Database;
import dev.baton.store.Signal;
import dev.baton.token.Secrets;
import java.time.Duration;
import java.util.List;

/** The running relays, and the leases that they hold. Times are on the database's clock. */
record MemberStore(Database database) {
  /** How long a relay counts as running after it last said so. */
  static final Duration LEASE_TIME = Duration.ofSeconds(6);

  private static final String IS_CURRENT = "renewed_at > <databaseTime> - " + LEASE_TIME.toMillis();

  Member add(String url, String folder, boolean serving) {
    return database.transactionOn(
        Member.class,
        () -> {
          database.signal(Signal.RELAYS_CHANGED, "");
          return database.query(
              """
              INSERT INTO relay (url, secret, folder, serving, renewed_at)
              VALUES (:url, :secret, :folder, :serving, <databaseTime>) RETURNING *
              """,
              query ->
                  query
                      .bind("url", url)
                      .bind("secret", Secrets.newSecret(""))
                      .bind("folder", folder)
                      .bind("serving", serving)
                      .mapTo(Member.class)
                      .one());
        });
  }

  /** False if the relay has been removed. */
  boolean renew(long number) {
    return database.update(
            "UPDATE relay SET renewed_at = <databaseTime> WHERE number = :number",
            update -> update.bind("number", number))
        == 1;
  }

  void setServing(long number, boolean serving) {
    database.update(
        "UPDATE relay SET serving = :serving WHERE number = :number",
        update -> update.bind("serving", serving).bind("number", number));
    database.signal(Signal.RELAYS_CHANGED, "");
  }

  /** The oldest first. */
  List<Member> list() {
    return where("TRUE");
  }

  List<Member> listWithLease() {
    return where(IS_CURRENT);
  }

  List<Member> listLapsed() {
    return where("NOT " + IS_CURRENT);
  }

  private List<Member> where(String condition) {
    return database.query(
        "SELECT * FROM relay WHERE " + condition + " ORDER BY number",
        query -> query.mapTo(Member.class).list());
  }

  /**
   * Removes the relays, and so their leases, and marks their browsers as offline since {@code now}.
   */
  void remove(List<Member> members, long now) {
    database.atomicallyOn(
        Member.class,
        () -> {
          for (Member member : members) {
            database.update(
                "DELETE FROM relay WHERE number = :number",
                update -> update.bind("number", member.number()));
          }
          database.update(
              "UPDATE browser SET away_since = :now, lost_relay = TRUE WHERE relay IS NULL AND away_since IS NULL",
              update -> update.bind("now", now));
          database.signal(Signal.RELAYS_CHANGED, "");
        });
  }

  /** True if the relay has the lease afterwards. A relay that has been removed gets none. */
  boolean acquire(String name, long relay) {
    return database.update(
            """
            INSERT INTO lease (name, relay) SELECT :name, number FROM relay WHERE number = :relay
            ON CONFLICT (name) DO UPDATE SET relay = excluded.relay WHERE lease.relay = excluded.relay
            """,
            update -> update.bind("name", name).bind("relay", relay))
        == 1;
  }

  /** False if the relay has lost the lease. Otherwise it keeps it until the transaction ends. */
  boolean lock(String name, long relay) {
    return database.update(
            "UPDATE lease SET relay = relay WHERE name = :name AND relay = :relay",
            update -> update.bind("name", name).bind("relay", relay))
        == 1;
  }

  void release(String name, long relay) {
    database.update(
        "DELETE FROM lease WHERE name = :name AND relay = :relay",
        update -> update.bind("name", name).bind("relay", relay));
  }
}
