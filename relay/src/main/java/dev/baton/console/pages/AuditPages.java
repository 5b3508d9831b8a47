package dev.baton.console.pages;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEntry;
import dev.baton.audit.AuditQuery;
import dev.baton.console.OperatorRequest;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The console's page for the audit trail. It pages by entry number, so new entries do not shift the
 * pages.
 */
public final class AuditPages implements Routes {
  /** An entry; {@code workspace} is empty if it has none. */
  public record Row(AuditEntry entry, String workspace) {}

  /** The filters as they were typed; {@code hours} is the maximum age of an entry. */
  public record Search(
      String agent, String actor, String action, String outcome, String hours, String workspace) {
    public String queryBefore(String number) {
      return FormFields.buildQuery(
          "agent",
          agent,
          "actor",
          actor,
          "action",
          action,
          "outcome",
          outcome,
          "hours",
          hours,
          "workspace",
          workspace,
          "before",
          number);
    }
  }

  /** The template's data. */
  public record Model(
      List<Row> rows, Search search, boolean hasNewer, boolean hasOlder, Choices workspaces) {}

  private static final int PAGE_SIZE = 50;

  private final ConsoleServices services;
  private final Audit audit;
  private final Clock clock;

  AuditPages(ConsoleServices services, Audit audit, Clock clock) {
    this.services = services;
    this.audit = audit;
    this.clock = clock;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/audit", services.guard().requireSignIn(this::show));
  }

  List<Row> find(AuditQuery query) {
    return audit.find(query).stream()
        .map(entry -> new Row(entry, workspaceName(entry.event().workspaceId())))
        .toList();
  }

  /** Falls back to the id, since an agent may have named a workspace that does not exist. */
  private String workspaceName(@Nullable Long id) {
    return id == null
        ? ""
        : services.access().workspaces().find(id).map(found -> found.name()).orElse(id.toString());
  }

  private void show(OperatorRequest request) {
    var search =
        new Search(
            request.query("agent"),
            request.query("actor"),
            Ascii.toLowerCase(request.query("action")),
            Ascii.toLowerCase(request.query("outcome")),
            request.query("hours"),
            request.query("workspace"));
    Long before =
        FormFields.nonEmpty(request.query("before")).map(FormFields::parseNumber).orElse(null);
    List<Row> rows =
        find(
            new AuditQuery(
                FormFields.nonEmpty(search.agent).orElse(null),
                FormFields.nonEmpty(search.actor).orElse(null),
                FormFields.nonEmpty(search.workspace)
                    .map(name -> services.workspace(name).id())
                    .orElse(null),
                FormFields.nonEmpty(search.action).orElse(null),
                FormFields.nonEmpty(search.outcome).orElse(null),
                FormFields.nonEmpty(search.hours)
                    .map(
                        hours ->
                            Duration.ofHours(Ints.saturatedCast(FormFields.parseNumber(hours))))
                    .map(clock.instant()::minus)
                    .orElse(null),
                before,
                PAGE_SIZE + 1));
    request.show(
        "console/audit.jte",
        new Model(
            rows.subList(0, Math.min(PAGE_SIZE, rows.size())),
            search,
            before != null,
            rows.size() > PAGE_SIZE,
            services.workspaceChoices()));
  }
}
