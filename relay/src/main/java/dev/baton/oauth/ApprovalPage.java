package dev.baton.oauth;

import static java.util.Objects.requireNonNullElse;

import dev.baton.access.AccessStores;
import dev.baton.access.Agent;
import dev.baton.access.Role;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.console.OperatorRequest;
import dev.baton.failure.FailureException;
import dev.baton.oauth.ApprovalForm.Choice;
import dev.baton.protocol.ErrorCode;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The authorization endpoint, where the operator approves a client as an agent. Nothing is stored
 * until then: the form carries the client's request, which is checked again when the form is
 * posted.
 */
record ApprovalPage(
    AccessStores access,
    RegistrationStore registrations,
    ClientDocuments documents,
    ApprovalStore approvals,
    Audit audit) {
  void show(OperatorRequest request) {
    String query = requireNonNullElse(request.context().queryString(), "");
    withRequest(
        request,
        query,
        authorization -> {
          String name = access.agents().freeName(authorization.client().name());
          showForm(request, query, authorization, new Choice(name, Role.EDIT, ""), "");
        });
  }

  void decide(OperatorRequest request) {
    String query = request.field("request");
    withRequest(
        request,
        query,
        authorization -> {
          if (!request.field("decision").equals("approve")) {
            audit.record(
                AuditEvent.of(Actor.CONSOLE, "oauth.deny")
                    .withSubject(authorization.client().name())
                    .withOrigin(authorization.redirectOrigin()));
            throw new OAuthException("access_denied", "The operator denied the request.");
          }
          Role role = request.field("role").equals("edit") ? Role.EDIT : Role.VIEW;
          var choice = new Choice(request.field("name"), role, request.field("workspace"));
          try {
            request.redirect(
                authorization.redirectUrl(approve(authorization, request.field("agent"), choice)));
          } catch (FailureException e) {
            showForm(request, query, authorization, choice, e.failure().message());
            request.context().status(400);
          }
        });
  }

  private void withRequest(
      OperatorRequest request, String query, Consumer<AuthorizationRequest> work) {
    AuthorizationRequest authorization;
    try {
      authorization = read(Form.parse(query));
    } catch (OAuthException e) {
      throw new FailureException(ErrorCode.INVALID_ARGUMENT, String.valueOf(e.getMessage()));
    }
    try {
      check(authorization);
      work.accept(authorization);
    } catch (OAuthException e) {
      request.redirect(authorization.redirectUrl(e));
    }
  }

  /**
   * Validates the request. Anyone can register any redirect URI, so an error is redirected without
   * a click only to loopback or to a client that was approved before.
   */
  private void check(AuthorizationRequest authorization) {
    try {
      authorization.check();
    } catch (OAuthException e) {
      if (RedirectUris.isLoopback(authorization.redirectUri())
          || !earlierAgents(authorization.client()).isEmpty()) {
        throw e;
      }
      throw FailureException.invalid("The client's request is invalid. " + e.getMessage());
    }
  }

  private AuthorizationRequest read(Form form) {
    String id = form.required("client_id");
    Optional<OAuthClient> known =
        OAuthClient.isDocumentUrl(id) ? Optional.of(documents.fetch(id)) : registrations.find(id);
    OAuthClient client =
        known.orElseThrow(
            () ->
                FailureException.invalid(
                    "This client is not registered here. Remove Baton from it, and add it again."));
    String redirectUri =
        client
            .redirectUri(form.get("redirect_uri"))
            .orElseThrow(
                () ->
                    FailureException.invalid(
                        "The request's redirect_uri is not one that this client registered."));
    return new AuthorizationRequest(approvals.issuer(), client, redirectUri, form);
  }

  private void showForm(
      OperatorRequest request,
      String query,
      AuthorizationRequest authorization,
      Choice choice,
      String problem) {
    OAuthClient client = authorization.client();
    request.showAllowingExternalRedirect(
        "oauth/approve.jte",
        new ApprovalForm(
            query,
            client.name(),
            OAuthClient.isDocumentUrl(client.id()) ? URI.create(client.id()).getRawAuthority() : "",
            authorization.redirectOrigin(),
            authorization.redirectUri(),
            RedirectUris.isLoopback(authorization.redirectUri()),
            access.workspaces().list(),
            earlierAgents(client),
            choice,
            problem));
  }

  private List<Agent> earlierAgents(OAuthClient client) {
    return approvals.agentsOf(client).stream()
        .map(access.agents()::get)
        .filter(agent -> !agent.roles().isEmpty())
        .toList();
  }

  /** Returns the code. {@code earlierId} is empty for a new agent. */
  private String approve(AuthorizationRequest authorization, String earlierId, Choice choice) {
    return approvals
        .database()
        .transaction(
            () -> {
              Agent agent =
                  earlierId.isEmpty() ? add(choice) : findEarlierAgent(authorization, earlierId);
              record("oauth.approve", agent, authorization.redirectOrigin());
              return approvals.add(
                  authorization.client(),
                  agent.id(),
                  authorization.redirectUri(),
                  authorization.codeChallenge());
            });
  }

  private Agent add(Choice choice) {
    // The agent's own token is shown to nobody, so only tokens from OAuth can be used.
    access
        .agents()
        .add(choice.name(), choice.role(), access.workspaces().getNamed(choice.workspace()));
    Agent agent = access.agents().getNamed(choice.name());
    record("agent.add", agent, null);
    return agent;
  }

  private Agent findEarlierAgent(AuthorizationRequest authorization, String id) {
    return earlierAgents(authorization.client()).stream()
        .filter(agent -> agent.id().value().equals(id))
        .findFirst()
        .orElseThrow(() -> FailureException.invalid("This client cannot continue as that agent."));
  }

  private void record(String action, Agent agent, @Nullable String origin) {
    AuditEvent event =
        AuditEvent.of(Actor.CONSOLE, action)
            .withAgent(agent.name())
            .withWorkspace(agent.homeWorkspace().id())
            .withSubject(agent.name())
            .withOrigin(origin)
            .withDetail(String.valueOf(agent.roles().get(agent.homeWorkspace())));
    approvals.database().afterCommit(() -> audit.record(event));
  }
}
