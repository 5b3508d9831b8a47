package dev.baton.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.baton.access.AccessStores;
import dev.baton.access.BearerAuthenticator;
import dev.baton.audit.Audit;
import dev.baton.console.OperatorGuard;
import dev.baton.outbound.GuardedHttp;
import dev.baton.protocol.Wire;
import dev.baton.store.Database;
import dev.baton.url.RelayAddress;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The routes of OAuth 2.1, as MCP's authorization spec requires, for clients that cannot be
 * configured with a token.
 */
public final class OAuth implements Routes {
  private final Issuer issuer;
  private final OperatorGuard guard;
  private final Tokens tokens;
  private final RegistrationEndpoint registration;
  private final TokenEndpoint tokenEndpoint;
  private final ApprovalPage page;

  public OAuth(
      Database database,
      AccessStores access,
      RelayAddress address,
      OperatorGuard guard,
      GuardedHttp http,
      boolean offersClientDocuments,
      Audit audit,
      Clock clock) {
    this.guard = guard;
    issuer = new Issuer(address, offersClientDocuments);
    var registrations = new RegistrationStore(database, clock);
    var approvals = new ApprovalStore(database, issuer, clock);
    tokens = new Tokens(approvals, access.agents(), audit, clock);
    registration = new RegistrationEndpoint(registrations);
    tokenEndpoint = new TokenEndpoint(issuer, registrations, tokens);
    page =
        new ApprovalPage(access, registrations, new ClientDocuments(http, clock), approvals, audit);
  }

  /** Accepts the tokens of {@code agent add} as well as those issued here. */
  public BearerAuthenticator authenticator() {
    return tokens;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    for (String path : List.of(Issuer.RESOURCE_METADATA + Issuer.MCP, Issuer.RESOURCE_METADATA)) {
      routes.get(
          path,
          context ->
              send(context, 200, issuer.resourceMetadata(requireNonNullElse(context.host(), ""))));
    }
    routes.get(Issuer.SERVER_METADATA, context -> send(context, 200, issuer.serverMetadata()));
    routes.get(Issuer.AUTHORIZE, guard.requireSignIn(page::show));
    routes.post(Issuer.AUTHORIZE, guard.requireSignIn(page::decide));
    routes.post(Issuer.REGISTER, endpoint(201, (body, context) -> registration.register(body)));
    routes.post(
        Issuer.TOKEN,
        endpoint(
            200,
            (body, context) ->
                tokenEndpoint.issue(Form.parse(body), context.header("Authorization"))));
    routes.post(
        Issuer.REVOKE,
        endpoint(
            200,
            (body, context) ->
                tokenEndpoint.revoke(Form.parse(body), context.header("Authorization"))));
  }

  private static Handler endpoint(
      int status, BiFunction<String, Context, Map<String, Object>> handler) {
    return context -> {
      byte[] body = context.req().getInputStream().readNBytes(OAuthClient.MAX_METADATA_BYTES + 1);
      try {
        if (body.length > OAuthClient.MAX_METADATA_BYTES) {
          throw new OAuthException("invalid_request", "The body has at most 16 KiB.");
        }
        send(context, status, handler.apply(new String(body, UTF_8), context));
      } catch (OAuthException refusal) {
        if (refusal.status() == 401) {
          context.header("WWW-Authenticate", "Basic realm=\"baton\"");
        } else if (refusal.status() == 429) {
          context.header("Retry-After", "60");
        }
        send(context, refusal.status(), refusal.error().toJSONObject());
      }
    };
  }

  private static void send(Context context, int status, Map<String, Object> body) {
    context
        .status(status)
        .contentType("application/json")
        .result(Wire.encode(body).getBytes(UTF_8));
  }
}
