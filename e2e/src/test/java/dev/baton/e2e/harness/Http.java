package dev.baton.e2e.harness;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** Plain requests to the servers that a spec started, from outside any browser. */
public final class Http {
  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  private Http() {}

  public static HttpRequest.Builder to(String url) {
    return HttpRequest.newBuilder(URI.create(url));
  }

  public static HttpResponse<String> get(String url) {
    return send(to(url));
  }

  public static HttpResponse<String> send(HttpRequest.Builder request) {
    var bounded = request.timeout(Duration.ofSeconds(60)).build();
    return Unchecked.get(() -> CLIENT.send(bounded, HttpResponse.BodyHandlers.ofString()));
  }
}
