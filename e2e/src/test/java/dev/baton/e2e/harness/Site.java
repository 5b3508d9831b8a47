package dev.baton.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * One host of {@link Sites}. It serves its routes first, then the files in {@code e2e/sites} and
 * the bundles in {@code e2e/target/sites}, and records every request.
 */
public final class Site {
  private static final List<Path> FOLDERS =
      List.of(Project.ROOT.resolve("e2e/sites"), Project.TARGET.resolve("sites"));
  private static final Map<String, String> TEXT_TYPES =
      Map.of(
          "html",
          "text/html",
          "js",
          "text/javascript",
          "css",
          "text/css",
          "svg",
          "image/svg+xml",
          "json",
          "application/json");

  /** Handles a request. Each request has its own thread, so a route may block. */
  public interface Route {
    Response respond(Request request) throws Exception;
  }

  private final String host;
  private final int port;
  private final Map<String, Route> routes = new ConcurrentHashMap<>();
  private final List<Request> requests = new CopyOnWriteArrayList<>();

  Site(String host, int port) {
    this.host = host;
    this.port = port;
    route("/record", request -> Response.text("text/plain", "").status(204));
  }

  /** The host name, which is also the name of the identity that Baton makes for the site. */
  public String host() {
    return host;
  }

  public String origin() {
    return "http://" + host + ":" + port;
  }

  public String url(String path) {
    return origin() + path;
  }

  /** Serves {@link Response#html} at {@code path}, and returns its URL. */
  public String page(String path, String markup) {
    return route(path, request -> Response.html(markup));
  }

  /** Answers every method at {@code path}, and returns its URL. */
  public String route(String path, Route route) {
    routes.put(path, route);
    return url(path);
  }

  /** The requests for {@code path} so far. */
  public List<Request> requests(String path) {
    return requests.stream().filter(request -> request.path().equals(path)).toList();
  }

  /**
   * The values that pages gave to {@code record(name, value)}, in order: strings as they are, and
   * anything else as JSON. A call of {@code record} returns only once its value is here.
   */
  public List<String> recorded(String name) {
    return requests("/record").stream()
        .map(request -> request.body().getBytes(StandardCharsets.ISO_8859_1))
        .map(bytes -> Json.parse(new String(bytes, StandardCharsets.UTF_8)))
        .filter(entry -> entry.path("name").asText().equals(name))
        .map(entry -> entry.path("value"))
        .map((JsonNode value) -> value.isTextual() ? value.asText() : value.toString())
        .toList();
  }

  Response respond(Request request) throws Exception {
    requests.add(request);
    var route = routes.get(request.path());
    return route != null
        ? route.respond(request)
        : file(request.path()).orElseGet(() -> Response.html("<h1>Not found</h1>").status(404));
  }

  private static Optional<Response> file(String path) {
    return FOLDERS.stream()
        .flatMap(
            folder ->
                Stream.of(folder.resolve("." + path).normalize())
                    .filter(file -> file.startsWith(folder)))
        .filter(Files::isRegularFile)
        .findFirst()
        .map(
            file -> Response.bytes(mediaType(path), Unchecked.get(() -> Files.readAllBytes(file))));
  }

  private static String mediaType(String path) {
    var type = TEXT_TYPES.get(path.substring(path.lastIndexOf('.') + 1));
    return type == null ? "application/octet-stream" : type + "; charset=utf-8";
  }
}
