package dev.baton.oauth;

import com.google.common.base.Strings;
import com.nimbusds.oauth2.sdk.AccessTokenResponse;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The token and revocation endpoints. A client exchanges a code or a refresh token for tokens, or
 * revokes a token.
 */
record TokenEndpoint(Issuer issuer, RegistrationStore registrations, Tokens tokens) {
  Map<String, Object> issue(Form form, @Nullable String authorization) {
    String grantType = form.required("grant_type");
    if (!Issuer.GRANT_TYPES.contains(grantType)) {
      throw new OAuthException(
          "unsupported_grant_type",
          "grant_type is one of: " + String.join(", ", Issuer.GRANT_TYPES));
    }
    String clientId = authenticate(form, authorization);
    form.requireOwnResource(issuer);
    Optional<Tokens.Pair> issued =
        grantType.equals("refresh_token")
            ? tokens.refresh(form.required("refresh_token"), clientId)
            : redeem(form, clientId);
    Tokens.Pair pair =
        issued.orElseThrow(
            () ->
                new OAuthException(
                    "invalid_grant",
                    "The code or token is wrong, used, expired or revoked, or does not fit this request. Connect again."));
    return new AccessTokenResponse(
            new com.nimbusds.oauth2.sdk.token.Tokens(
                new BearerAccessToken(pair.access(), Tokens.ACCESS_TTL.toSeconds(), null),
                new RefreshToken(pair.refresh())))
        .toJSONObject();
  }

  Map<String, Object> revoke(Form form, @Nullable String authorization) {
    tokens.revoke(form.required("token"), authenticate(form, authorization));
    return Map.of();
  }

  private Optional<Tokens.Pair> redeem(Form form, String clientId) {
    form.required("code_verifier");
    AuthorizationCodeGrant grant;
    try {
      grant = AuthorizationCodeGrant.parse(form.parameters());
    } catch (ParseException | IllegalArgumentException e) {
      throw OAuthException.malformedRequest(e);
    }
    String challenge =
        CodeChallenge.compute(CodeChallengeMethod.S256, grant.getCodeVerifier()).getValue();
    // With PKCE, OAuth 2.1 no longer asks for the redirect URI here.
    URI redirectUri = grant.getRedirectionURI();
    return tokens.redeem(
        grant.getAuthorizationCode().getValue(),
        approval ->
            approval.clientId().equals(clientId)
                && approval.codeChallenge().equals(challenge)
                && (redirectUri == null || approval.redirectUri().equals(redirectUri.toString())));
  }

  /** Returns the client's id. */
  private String authenticate(Form form, @Nullable String authorization) {
    String id = form.get("client_id");
    String secret = form.get("client_secret");
    if (authorization != null && authorization.regionMatches(true, 0, "Basic ", 0, 6)) {
      try {
        ClientSecretBasic basic = ClientSecretBasic.parse(authorization);
        id = basic.getClientID().getValue();
        secret = Strings.emptyToNull(basic.getClientSecret().getValue());
      } catch (ParseException | IllegalArgumentException e) {
        // Some libraries send this header for a public client too. The form then decides.
      }
    }
    if (id == null
        || !(OAuthClient.isDocumentUrl(id)
            ? secret == null
            : registrations.authenticates(id, secret))) {
      throw new OAuthException(
          "invalid_client", "The client_id is missing or unknown, or its secret is wrong.");
    }
    return id;
  }
}
