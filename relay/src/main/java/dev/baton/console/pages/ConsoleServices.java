package dev.baton.console.pages;

import dev.baton.access.AccessStores;
import dev.baton.access.Workspace;
import dev.baton.admin.AccessAdmin;
import dev.baton.console.OperatorGuard;
import dev.baton.console.OperatorRequest;
import dev.baton.url.RelayAddress;

/** The dependencies and lookups that the console's pages share. */
record ConsoleServices(
    OperatorGuard guard,
    AccessStores access,
    AccessAdmin admin,
    ListStore lists,
    RelayAddress address) {
  Filter filterOf(OperatorRequest request) {
    return Filter.of(request, access.workspaces());
  }

  /** The workspace that a field names, or else {@code default}. */
  Workspace workspace(String field) {
    return access.workspaces().getNamed(FormFields.nonEmpty(field).orElse("default"));
  }

  String workspaceName(long id) {
    return access.workspaces().get(id).name();
  }

  Choices workspaceChoices() {
    return new Choices(access.workspaces().firstNames(Choices.MAX_OPTIONS + 1));
  }

  Choices browserChoices() {
    return new Choices(access.browsers().firstNames(Choices.MAX_OPTIONS + 1));
  }
}
