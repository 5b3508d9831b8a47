package dev.baton.oauth;

import dev.baton.url.RelayAddress;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The URLs and metadata of the relay as an authorization server, and as the only resource that it
 * issues tokens for.
 */
record Issuer(RelayAddress address, boolean offersClientDocuments) {
  static final String RESOURCE_METADATA = "/.well-known/oauth-protected-resource";
  static final String SERVER_METADATA = "/.well-known/oauth-authorization-server";
  static final String AUTHORIZE = "/oauth/authorize";
  static final String TOKEN = "/oauth/token";
  static final String REGISTER = "/oauth/register";
  static final String REVOKE = "/oauth/revoke";
  static final String MCP = "/mcp";

  static final List<String> GRANT_TYPES = List.of("authorization_code", "refresh_token");
  static final List<String> AUTH_METHODS =
      List.of("none", "client_secret_basic", "client_secret_post");

  String url() {
    return address.link("");
  }

  /**
   * The URL that tokens are bound to. A copy of the database served at another URL accepts none of
   * them.
   */
  String audience() {
    return address.link(MCP);
  }

  /** Whether a client's {@code resource} parameter means this relay. */
  boolean isResource(String text) {
    return !text.contains("#")
        && WebUrl.tryParse(text)
            .filter(url -> url.origin().equals(url()) || isLoopbackAlias(url))
            .filter(url -> Set.of("/", MCP, MCP + "/").contains(url.requestTarget()))
            .isPresent();
  }

  /**
   * The origin to put in metadata. A client that was given localhost rejects metadata that says
   * 127.0.0.1.
   */
  String originFor(String host) {
    return WebUrl.tryParse("http://" + host)
        .filter(this::isLoopbackAlias)
        .map(WebUrl::origin)
        .orElseGet(this::url);
  }

  private boolean isLoopbackAlias(WebUrl url) {
    WebUrl own = address.publicUrl();
    return own.isLoopback()
        && url.isLoopback()
        && url.scheme().equals(own.scheme())
        && url.port() == own.port();
  }

  /** RFC 9728. */
  Map<String, Object> resourceMetadata(String host) {
    return Map.of(
        "resource",
        originFor(host) + MCP,
        "resource_name",
        "Baton",
        "authorization_servers",
        List.of(url()),
        "bearer_methods_supported",
        List.of("header"));
  }

  /** RFC 8414. There are no scopes: the agent's role decides what a token may do. */
  Map<String, Object> serverMetadata() {
    return Map.ofEntries(
        Map.entry("issuer", url()),
        Map.entry("authorization_endpoint", address.link(AUTHORIZE)),
        Map.entry("token_endpoint", address.link(TOKEN)),
        Map.entry("registration_endpoint", address.link(REGISTER)),
        Map.entry("revocation_endpoint", address.link(REVOKE)),
        Map.entry("response_types_supported", List.of("code")),
        Map.entry("response_modes_supported", List.of("query")),
        Map.entry("grant_types_supported", GRANT_TYPES),
        Map.entry("code_challenge_methods_supported", List.of("S256")),
        Map.entry("token_endpoint_auth_methods_supported", AUTH_METHODS),
        Map.entry("revocation_endpoint_auth_methods_supported", AUTH_METHODS),
        Map.entry("authorization_response_iss_parameter_supported", true),
        Map.entry("client_id_metadata_document_supported", offersClientDocuments));
  }
}
