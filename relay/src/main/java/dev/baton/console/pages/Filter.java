package dev.baton.console.pages;

import com.google.common.primitives.Ints;
import dev.baton.access.Workspace;
import dev.baton.access.WorkspaceStore;
import dev.baton.console.OperatorRequest;
import java.util.Optional;

/**
 * The search, workspace and page that select the rows of a list.
 *
 * @param search words that a row's names must all contain; empty for all
 * @param page counted from 1
 */
public record Filter(String search, Optional<Workspace> workspace, int page, int size) {
  static final int PAGE_SIZE = 25;

  static Filter of(OperatorRequest request, WorkspaceStore workspaces) {
    Integer page = Ints.tryParse(request.query("page"));
    return new Filter(
        request.query("q"),
        FormFields.nonEmpty(request.query("workspace")).map(workspaces::getNamed),
        page == null ? 1 : Math.max(1, page),
        PAGE_SIZE);
  }

  static Filter first(int size) {
    return new Filter("", Optional.empty(), 1, size);
  }

  public boolean isActive() {
    return !search.isEmpty() || workspace.isPresent();
  }

  public String workspaceName() {
    return workspace.map(Workspace::name).orElse("");
  }
}
