package dev.baton.cluster;

import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.RelayLock;

/** Tells an admin command whether relays are running. */
public record RunningRelays(Database database, DataFolder folder) {
  public boolean any() {
    return database.isShared()
        ? !new MemberStore(database).listWithLease().isEmpty()
        : RelayLock.isHeld(folder);
  }

  /** Whether a relay is running on the data folder with this id. */
  public boolean anyOn(String folderId) {
    return database.isShared()
        ? new MemberStore(database)
            .listWithLease().stream().anyMatch(member -> member.folder().equals(folderId))
        : any();
  }
}
