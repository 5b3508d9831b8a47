package dev.baton.console.pages;

import dev.baton.access.AccessStores;
import dev.baton.access.Identity;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.handoff.Handoff;
import dev.baton.handoff.HandoffStatus;
import dev.baton.handoff.HandoffStore;
import dev.baton.handoff.Handoffs;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffState;
import dev.baton.store.ListSql;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import org.jspecify.annotations.Nullable;

/**
 * The console's page for listing and cancelling handoffs. Their links and URLs are for the person,
 * and are not shown here.
 */
public final class HandoffPages implements Routes {
  /** A handoff in a list. */
  public record Row(
      HandoffStatus status, String agent, Identity identity, String browser, String workspace) {
    /** Extra text to show under the handoff's state, or null. */
    public @Nullable String detail() {
      return switch (status.stage()) {
        case QUEUED -> "waits its turn";
        case OFFLINE -> "browser offline";
        case OVERDUE -> "browser offline, out of time";
        case ASKED -> status.handoff().pageLost() ? "page lost" : null;
        case OPENED, ENDED -> null;
      };
    }
  }

  private final ConsoleServices services;
  private final Handoffs handoffs;
  private final Audit audit;

  HandoffPages(ConsoleServices services, Handoffs handoffs, Audit audit) {
    this.services = services;
    this.handoffs = handoffs;
    this.audit = audit;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/handoffs", services.guard().requireSignIn(this::show));
    routes.post("/handoffs/{id}/cancel", services.guard().formAction(this::cancel));
  }

  ListResult<Row> list(ListSql list, Filter filter) {
    return services.lists().page(list, filter, (id, workspaceId) -> rowOf(getHandoff(id)));
  }

  private Row rowOf(Handoff handoff) {
    AccessStores access = services.access();
    return new Row(
        handoffs.statuses().of(handoff),
        access.agents().get(handoff.agentId()).name(),
        access.identities().get(handoff.identityId()),
        access.browsers().get(handoff.browserId()).name(),
        services.workspaceName(handoff.workspaceId()));
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/handoffs.jte",
        new ListPage<>(
            list(HandoffStore.LIST, services.filterOf(request)), services.workspaceChoices()));
  }

  /**
   * The browser is asked first, so a Done that the browser has already stored wins over the
   * cancellation.
   */
  private Notice cancel(OperatorRequest request) {
    Handoff handoff = getHandoff(request.context().pathParam("id"));
    if (handoff.state().ended()
        || handoffs.endings().cancel(Actor.CONSOLE, handoff).join().state()
            != HandoffState.CANCELLED) {
      throw FailureException.invalid("That handoff had already ended.");
    }
    audit.record(
        AuditEvent.of(Actor.CONSOLE, "handoff.cancel")
            .withAgent(services.access().agents().get(handoff.agentId()).name())
            .withWorkspace(handoff.workspaceId())
            .withSubject(handoff.id().value()));
    return new Notice.Done("Cancelled the handoff.");
  }

  private Handoff getHandoff(String id) {
    return handoffs
        .store()
        .find(new HandoffId(id))
        .orElseThrow(() -> FailureException.invalid("That handoff ended long ago."));
  }
}
