package dev.baton.console.pages;

import dev.baton.access.Access;
import dev.baton.access.RelayAddress;
import dev.baton.access.Workspace;
import dev.baton.admin.Administration;
import dev.baton.console.Guard;
import dev.baton.console.Visit;

/** What all of the console's pages work with. */
record Desk(Guard guard, Access access, Administration admin, Lists lists, RelayAddress address) {
  Filter filterOf(Visit visit) {
    return Filter.of(visit, access.workspaces());
  }

  /** The workspace that a field names, or else {@code default}. */
  Workspace workspace(String field) {
    return access.workspaces().named(Fields.given(field).orElse("default"));
  }

  String workspaceName(long id) {
    return access.workspaces().get(id).name();
  }
}
