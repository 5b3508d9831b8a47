package dev.baton.console.pages;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.baton.access.FailureException;
import dev.baton.access.Identity;
import dev.baton.console.Notice;
import dev.baton.console.Visit;
import dev.baton.protocol.IdentityId;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.util.stream.Stream;

/** The identities. */
public final class IdentityPages implements Routes {
  /** An identity in a list; {@code browser} is empty until one pairs. */
  public record Row(Identity identity, String browser, String workspace) {}

  /** The page. */
  public record Model(Listing<Row> list, Choices workspaces, Choices browsers) {}

  private static final Lists.Source ALL =
      Lists.Source.of(
          "identity WHERE state != 'REMOVED'",
          "concat_ws(' ', name, origins, (SELECT name FROM browser WHERE id = browser_id))",
          "name, rowid");

  private static final Splitter ORIGINS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(','))).omitEmptyStrings();

  private final Desk desk;

  IdentityPages(Desk desk) {
    this.desk = desk;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/identities", desk.guard().signedIn(this::show));
    routes.post("/identities", desk.guard().acting(this::add));
    routes.post(
        "/identities/{id}/enable",
        desk.guard().acting(visit -> set(visit, Identity.State.ACTIVE, "Enabled")));
    routes.post(
        "/identities/{id}/disable",
        desk.guard().acting(visit -> set(visit, Identity.State.DISABLED, "Disabled")));
    routes.post(
        "/identities/{id}/remove",
        desk.guard().acting(visit -> set(visit, Identity.State.REMOVED, "Removed")));
  }

  Listing<Row> list(Filter filter) {
    return desk.lists()
        .page(
            ALL,
            filter,
            (id, workspaceId) -> {
              Identity identity = desk.access().identities().get(new IdentityId(id));
              return new Row(
                  identity,
                  desk.access().browserNameOf(identity).orElse(""),
                  desk.workspaceName(workspaceId));
            });
  }

  private void show(Visit visit) {
    visit.show(
        "console/identities.jte",
        new Model(list(desk.filterOf(visit)), desk.lists().workspaces(), desk.lists().browsers()));
  }

  private Notice add(Visit visit) {
    Identity added =
        desk.admin()
            .addIdentity(
                visit.field("name"),
                Stream.concat(
                        Stream.of(visit.field("origin")),
                        ORIGINS.splitToStream(visit.field("also")))
                    .toList(),
                Fields.given(visit.field("workspace")).map(desk::workspace),
                Fields.given(visit.field("browser")).orElse(null));
    return new Notice.Done("Added the identity " + added.name() + ".");
  }

  private Notice set(Visit visit, Identity.State state, String verb) {
    Identity identity =
        desk.access()
            .identities()
            .find(new IdentityId(visit.context().pathParam("id")))
            .orElseThrow(() -> FailureException.invalid("That identity has been removed."));
    desk.admin().setState(identity, state);
    return new Notice.Done(verb + " the identity " + identity.name() + ".");
  }
}
