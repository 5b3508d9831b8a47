package dev.baton.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.outbound.FetchResult;
import dev.baton.outbound.GuardedHttp;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Fetches the metadata of a client whose id is the metadata's URL. This happens only when a
 * signed-in operator opens the approval page, too seldom to need a cache. Any site can link to that
 * page, so the fetch must obey the address rule.
 */
record ClientDocuments(GuardedHttp http, Clock clock) {
  private static final Duration FETCH_TIMEOUT = Duration.ofSeconds(5);
  private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)/(?:\\.|%2e){1,2}(?:[/?]|$)");

  OAuthClient fetch(String id) {
    WebUrl url =
        WebUrl.tryParse(id)
            .filter(parsed -> id.startsWith("https://") && RedirectUris.isAllowed(id))
            .filter(
                parsed -> !parsed.requestTarget().equals("/") && !DOT_SEGMENT.matcher(id).find())
            .orElseThrow(
                () ->
                    new OAuthException(
                        "invalid_client",
                        "A client_id that is a URL needs https and a plain path."));
    Map<String, Object> metadata = OAuthClient.parseMetadata(read(url));
    if (!id.equals(metadata.get("client_id"))) {
      throw invalidMetadata(url, "it names another client_id");
    }
    if (metadata.containsKey("client_secret") || !canBePublic(metadata)) {
      throw invalidMetadata(
          url, "it needs a secret or a key, and Baton takes only a public client");
    }
    return OAuthClient.of(id, metadata);
  }

  private static boolean canBePublic(Map<String, Object> metadata) {
    return Objects.toString(metadata.get("token_endpoint_auth_method"), "none").equals("none")
        || (metadata.get("token_endpoint_auth_methods_supported") instanceof List<?> others
            && others.contains("none"));
  }

  private String read(WebUrl url) {
    FetchResult fetched =
        http.get(url, OAuthClient.MAX_METADATA_BYTES, clock.millis() + FETCH_TIMEOUT.toMillis());
    if (fetched instanceof FetchResult.Failed failed) {
      throw invalidMetadata(url, failed.reason());
    }
    if (!(fetched instanceof FetchResult.Response response)) {
      throw invalidMetadata(url, "its address is not public, and no --recipe-host names it");
    }
    if (response.status() != 200) {
      throw invalidMetadata(url, "it answers with status " + response.status());
    }
    if (!response.complete()) {
      throw invalidMetadata(url, "it is cut short, or larger than 16 KiB");
    }
    try {
      return response.body().asCharSource(UTF_8).read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static OAuthException invalidMetadata(WebUrl url, String why) {
    return new OAuthException(
        "invalid_client",
        "The client's metadata at %s cannot be used: %s. Start the relay with --no-client-documents and add Baton to the client again, which then registers instead."
            .formatted(url, why));
  }
}
