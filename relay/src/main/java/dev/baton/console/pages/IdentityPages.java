package dev.baton.console.pages;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.baton.access.Identity;
import dev.baton.access.IdentityStore;
import dev.baton.console.Notice;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.protocol.IdentityId;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import java.util.stream.Stream;

/** The identities. */
public final class IdentityPages implements Routes {
  /** An identity in a list; {@code browser} is empty until one pairs. */
  public record Row(Identity identity, String browser, String workspace) {}

  /** The page. */
  public record Model(ListResult<Row> list, Choices workspaces, Choices browsers) {}

  private static final Splitter ORIGINS =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(','))).omitEmptyStrings();

  private final ConsoleServices services;

  IdentityPages(ConsoleServices services) {
    this.services = services;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/identities", services.guard().signedIn(this::show));
    routes.post("/identities", services.guard().acting(this::add));
    routes.post(
        "/identities/{id}/enable",
        services.guard().acting(request -> set(request, Identity.State.ACTIVE, "Enabled")));
    routes.post(
        "/identities/{id}/disable",
        services.guard().acting(request -> set(request, Identity.State.DISABLED, "Disabled")));
    routes.post(
        "/identities/{id}/remove",
        services.guard().acting(request -> set(request, Identity.State.REMOVED, "Removed")));
  }

  ListResult<Row> list(Filter filter) {
    return services
        .lists()
        .page(
            IdentityStore.LIST,
            filter,
            (id, workspaceId) -> {
              Identity identity = services.access().identities().get(new IdentityId(id));
              return new Row(
                  identity,
                  services.access().browserNameOf(identity).orElse(""),
                  services.workspaceName(workspaceId));
            });
  }

  private void show(OperatorRequest request) {
    request.show(
        "console/identities.jte",
        new Model(
            list(services.filterOf(request)),
            services.workspaceChoices(),
            services.browserChoices()));
  }

  private Notice add(OperatorRequest request) {
    Identity added =
        services
            .admin()
            .addIdentity(
                request.field("name"),
                Stream.concat(
                        Stream.of(request.field("origin")),
                        ORIGINS.splitToStream(request.field("also")))
                    .toList(),
                FormFields.given(request.field("workspace")).map(services::workspace),
                FormFields.given(request.field("browser")).orElse(null));
    return new Notice.Done("Added the identity " + added.name() + ".");
  }

  private Notice set(OperatorRequest request, Identity.State state, String verb) {
    Identity identity =
        services
            .access()
            .identities()
            .find(new IdentityId(request.context().pathParam("id")))
            .orElseThrow(() -> FailureException.invalid("That identity has been removed."));
    services.admin().setState(identity, state);
    return new Notice.Done(verb + " the identity " + identity.name() + ".");
  }
}
