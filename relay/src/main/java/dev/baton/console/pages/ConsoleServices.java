package dev.baton.console.pages;

import dev.baton.access.AccessStores;
import dev.baton.access.Workspace;
import dev.baton.admin.AccessAdmin;
import dev.baton.console.OperatorGuard;
import dev.baton.console.OperatorRequest;
import dev.baton.url.RelayAddress;

/** What all of the console's pages work with. */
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
    return access.workspaces().getNamed(FormFields.given(field).orElse("default"));
  }

  String workspaceName(long id) {
    return access.workspaces().get(id).name();
  }

  Choices workspaceChoices() {
    return new Choices(access.workspaces().firstNames(Choices.MOST + 1));
  }

  Choices browserChoices() {
    return new Choices(access.browsers().firstNames(Choices.MOST + 1));
  }
}
