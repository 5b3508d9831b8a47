package dev.baton.oauth;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An OAuth client.
 *
 * @param id random if it registered itself, and else the URL of its metadata document
 * @param name chosen by the client, and shortened to fit an agent's name
 */
record OAuthClient(String id, String name, List<String> redirectUris) {
  static final int MAX_METADATA_BYTES = 16 * 1024;
  private static final int MAX_REDIRECT_URIS = 10;
  private static final int MAX_NAME_LENGTH = 50;

  static boolean isDocumentUrl(String id) {
    return id.contains(":");
  }

  static Map<String, Object> parseMetadata(String json) {
    try {
      return JSONObjectUtils.parse(json);
    } catch (ParseException e) {
      throw new OAuthException(
          "invalid_client_metadata", "The client's metadata is not a JSON object.");
    }
  }

  /**
   * Drops redirect URIs that are not allowed, since some clients list a custom scheme beside usable
   * URIs.
   */
  static OAuthClient of(String id, Map<String, Object> metadata) {
    List<?> listed = metadata.get("redirect_uris") instanceof List<?> list ? list : List.of();
    List<String> allowed =
        listed.stream().map(String::valueOf).filter(RedirectUris::isAllowed).distinct().toList();
    if (allowed.isEmpty() || allowed.size() > MAX_REDIRECT_URIS) {
      throw new OAuthException(
          "invalid_redirect_uri",
          "redirect_uris needs 1 to 10 URLs: https, or http on 127.0.0.1, [::1] or localhost, without a fragment.");
    }
    return new OAuthClient(id, nameOf(Objects.toString(metadata.get("client_name"), "")), allowed);
  }

  private static String nameOf(String given) {
    String name =
        given
            .replaceAll("[\\p{C}\\p{Z}]+", " ")
            .strip()
            .replaceFirst("^(.{%d}).+".formatted(MAX_NAME_LENGTH), "$1")
            .strip();
    return name.isEmpty() ? "Unnamed client" : name;
  }

  /** The URI to redirect to; empty unless the client registered it. */
  Optional<String> redirectUri(@Nullable String requested) {
    if (requested == null) {
      return redirectUris.size() == 1 ? Optional.of(redirectUris.get(0)) : Optional.empty();
    }
    return Optional.of(requested)
        .filter(uri -> redirectUris.stream().anyMatch(own -> RedirectUris.matches(own, uri)));
  }
}
