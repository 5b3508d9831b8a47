package dev.baton.oauth;

import static java.util.stream.Collectors.toSet;

import com.nimbusds.oauth2.sdk.GrantType;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.client.ClientInformation;
import com.nimbusds.oauth2.sdk.client.ClientMetadata;
import com.nimbusds.oauth2.sdk.id.ClientID;
import dev.baton.token.Secrets;
import java.net.URI;
import java.util.Date;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Dynamic registration (RFC 7591). It gives no access: only the operator's approval does. */
record RegistrationEndpoint(RegistrationStore registrations) {
  Map<String, Object> register(String body) {
    Map<String, Object> requested = OAuthClient.parseMetadata(body);
    // The RFC's default is a secret, but a client that names no method does not expect one.
    String method = Objects.toString(requested.get("token_endpoint_auth_method"), "none");
    if (!Issuer.AUTH_METHODS.contains(method)) {
      throw new OAuthException(
          "invalid_client_metadata",
          "token_endpoint_auth_method is one of: " + String.join(", ", Issuer.AUTH_METHODS));
    }
    OAuthClient client = OAuthClient.of(Secrets.newSecret("client_"), requested);
    ClientMetadata metadata = metadataOf(client, method);
    String secret = method.equals("none") ? null : Secrets.newSecret("bs_");
    registrations.add(client, secret);
    return new ClientInformation(
            new ClientID(client.id()),
            Date.from(registrations.clock().instant()),
            metadata,
            secret == null ? null : new Secret(secret))
        .toJSONObject();
  }

  private static ClientMetadata metadataOf(OAuthClient client, String method) {
    var metadata = new ClientMetadata();
    metadata.setName(client.name());
    metadata.setTokenEndpointAuthMethod(ClientAuthenticationMethod.parse(method));
    metadata.setGrantTypes(Issuer.GRANT_TYPES.stream().map(GrantType::new).collect(toSet()));
    metadata.setResponseTypes(Set.of(ResponseType.CODE));
    try {
      metadata.setRedirectionURIs(
          new LinkedHashSet<>(client.redirectUris().stream().map(URI::create).toList()));
    } catch (IllegalArgumentException e) {
      throw new OAuthException("invalid_redirect_uri", String.valueOf(e.getMessage()));
    }
    return metadata;
  }
}
