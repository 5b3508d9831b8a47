package dev.baton.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Objects;

/** A request that reached a test site. The body has one character for each byte (ISO 8859-1). */
public record Request(String method, URI uri, Headers headers, String body) {
  public String path() {
    return uri.getPath();
  }

  /** A header's value, or the empty string. */
  public String header(String name) {
    return Objects.requireNonNullElse(headers.getFirst(name), "");
  }

  /** A value from the query or a URL-encoded form, or the empty string. */
  public String parameter(String name) {
    return Arrays.stream(
            (Objects.requireNonNullElse(uri.getRawQuery(), "") + "&" + body).split("&"))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
        .findFirst()
        .orElse("");
  }
}
