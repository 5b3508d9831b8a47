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

/** The console's page for listing, adding, enabling, disabling and removing identities. */
public final class IdentityPages implements Routes {
  /** An identity in a list; {@code browser} is empty until a browser is paired. */
  public record Row(Identity identity, String browser, String workspace) {}

  /** The template's data. */
  public record Model(ListResult<Row> list, Choices workspaces, Choices browsers) {}

  private static final Splitter ORIGIN_SPLITTER =
      Splitter.on(CharMatcher.whitespace().or(CharMatcher.is(','))).omitEmptyStrings();

  private final ConsoleServices services;

  IdentityPages(ConsoleServices services) {
    this.services = services;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get("/identities", services.guard().requireSignIn(this::show));
    routes.post("/identities", services.guard().formAction(this::add));
    routes.post(
        "/identities/{id}/enable",
        services
            .guard()
            .formAction(request -> setState(request, Identity.State.ACTIVE, "Enabled")));
    routes.post(
        "/identities/{id}/disable",
        services
            .guard()
            .formAction(request -> setState(request, Identity.State.DISABLED, "Disabled")));
    routes.post(
        "/identities/{id}/remove",
        services
            .guard()
            .formAction(request -> setState(request, Identity.State.REMOVED, "Removed")));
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
                        ORIGIN_SPLITTER.splitToStream(request.field("also")))
                    .toList(),
                FormFields.nonEmpty(request.field("workspace")).map(services::workspace),
                FormFields.nonEmpty(request.field("browser")).orElse(null));
    return new Notice.Done("Added the identity " + added.name() + ".");
  }

  private Notice setState(OperatorRequest request, Identity.State state, String verb) {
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
