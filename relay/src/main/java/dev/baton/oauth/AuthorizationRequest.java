package dev.baton.oauth;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationErrorResponse;
import com.nimbusds.oauth2.sdk.AuthorizationSuccessResponse;
import com.nimbusds.oauth2.sdk.ResponseMode;
import com.nimbusds.oauth2.sdk.id.State;
import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An authorization request from a known client, whose redirect URI is registered for that client.
 * Only such a request is ever answered by a redirect.
 */
record AuthorizationRequest(Issuer issuer, OAuthClient client, String redirectUri, Form form) {
  private static final Pattern SHA_256 = Pattern.compile("[A-Za-z0-9_-]{43}");

  /** Validates the remaining parameters, and throws {@link OAuthException} if one is invalid. */
  void check() {
    if (!form.required("response_type").equals("code")) {
      throw new OAuthException("unsupported_response_type", "response_type must be code.");
    }
    String mode = form.get("response_mode");
    if (mode != null && !mode.equals("query")) {
      throw new OAuthException("invalid_request", "response_mode must be query.");
    }
    if (!"S256".equals(form.get("code_challenge_method"))
        || !SHA_256.matcher(codeChallenge()).matches()) {
      throw new OAuthException("invalid_request", "PKCE is required, with the method S256.");
    }
    form.requireOwnResource(issuer);
  }

  String codeChallenge() {
    return form.required("code_challenge");
  }

  /** Scheme, host and port. */
  String redirectOrigin() {
    URI uri = URI.create(redirectUri);
    return uri.getScheme() + "://" + uri.getRawAuthority();
  }

  String redirectUrl(String code) {
    return new AuthorizationSuccessResponse(
            URI.create(redirectUri),
            new AuthorizationCode(code),
            null,
            state(),
            iss(),
            ResponseMode.QUERY)
        .toURI()
        .toString();
  }

  String redirectUrl(OAuthException refusal) {
    return new AuthorizationErrorResponse(
            URI.create(redirectUri), refusal.error(), state(), iss(), ResponseMode.QUERY)
        .toURI()
        .toString();
  }

  private @Nullable State state() {
    return State.parse(form.get("state"));
  }

  private com.nimbusds.oauth2.sdk.id.Issuer iss() {
    return new com.nimbusds.oauth2.sdk.id.Issuer(issuer.url());
  }
}
