package dev.baton.cluster;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.store.Database;
import dev.baton.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Lets only one relay at a time do a named piece of work. A lease ends when it is released, or when
 * its relay is removed.
 */
public final class Leases {
  private final Database database;
  private final MemberStore store;
  private final Members members;

  /** By name, the number that this relay had when it took the lease. */
  private final Map<String, Long> held = new ConcurrentHashMap<>();

  private final Set<String> unreleased = ConcurrentHashMap.newKeySet();

  Leases(Database database, Members members) {
    this.database = database;
    this.store = new MemberStore(database);
    this.members = members;
    members.onRenewed(this::retryReleases);
  }

  /** False if any relay has the lease, this one included. */
  public boolean tryAcquire(String name) {
    long number = members.self().number();
    if (held.putIfAbsent(name, number) != null) {
      return false;
    }
    try {
      if (!database.isShared() || store.acquire(name, number)) {
        return true;
      }
    } catch (RuntimeException e) {
      // The lease may have been stored all the same.
      unreleased.add(name);
      throw e;
    }
    held.remove(name);
    return false;
  }

  /** Runs {@code write} in a transaction, or throws if another relay may have taken over. */
  public <T> T whileHeld(String name, Supplier<T> write) {
    if (!database.isShared()) {
      return write.get();
    }
    return database.transactionOn(
        name,
        () -> {
          if (!store.lock(name, held.getOrDefault(name, 0L))) {
            throw new FailureException(
                ErrorCode.TIMEOUT,
                "The relay stalled, and another has taken over. Repeat the call to go on.");
          }
          return write.get();
        });
  }

  /** If the database is away, the lease is released when it is back. */
  public void release(String name) {
    try {
      if (database.isShared()) {
        store.release(name, held.getOrDefault(name, 0L));
      }
      held.remove(name);
    } catch (StoreException e) {
      unreleased.add(name);
    }
  }

  private void retryReleases() {
    for (String name : List.copyOf(unreleased)) {
      unreleased.remove(name);
      release(name);
    }
  }
}
