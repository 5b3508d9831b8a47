package dev.baton.doctor;

import dev.baton.url.WebUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that the relay is running, and that its port and its public URL work.
 *
 * @param sharedRelays the address of each relay on PostgreSQL; null with SQLite
 */
record AddressCheck(
    Map<String, String> settings,
    @Nullable List<String> sharedRelays,
    String defaultUrl,
    UnaryOperator<String> command) {
  private static final String RELAY = "relay";
  private static final String PORT = "port";
  private static final String PUBLIC_URL = "public_url";

  List<Finding> run(boolean running, @Nullable Integer port) {
    WebUrl listenUrl = WebUrl.parse(settings.getOrDefault("listen_url", defaultUrl));
    WebUrl publicUrl = WebUrl.parse(settings.getOrDefault("public_url", listenUrl.origin()));
    if (!running) {
      return List.of(
          Finding.fail(RELAY, "The relay is not running.", "Run: " + command.apply("serve")),
          checkPortFree(listenUrl.host(), port == null ? listenUrl.port() : port),
          checkEncrypted(
              publicUrl, "Links start with " + publicUrl + ". It is tried once the relay runs."));
    }
    Finding relay = Finding.ok(RELAY, "The relay is running.");
    String runId = settings.get("run_id");
    if (runId == null) {
      return List.of(relay);
    }
    var probe = new ConnectionProbe(runId);
    if (sharedRelays != null) {
      return Stream.concat(
              sharedRelays.stream().map(url -> checkNodeUrl(url, probe)),
              Stream.of(checkPublicUrl(publicUrl, "the relays", probe)))
          .toList();
    }
    Finding listenFinding = checkListenUrl(listenUrl, probe);
    return listenFinding.status() == Finding.Status.OK
        ? List.of(relay, listenFinding, checkPublicUrl(publicUrl, listenUrl.toString(), probe))
        : List.of(relay, listenFinding);
  }

  /** Only a warning, since this machine may be outside the relays' network. */
  private static Finding checkNodeUrl(String url, ConnectionProbe probe) {
    return probe
        .health(url)
        .map(
            why ->
                Finding.warn(
                    RELAY, url + " " + why, "If that relay is running, correct its --node-url."))
        .orElseGet(() -> Finding.ok(RELAY, "The relay is running at " + url + "."));
  }

  private static Finding checkPortFree(String host, int port) {
    try (var socket = new ServerSocket()) {
      socket.bind(new InetSocketAddress(host, port));
      return Finding.ok(PORT, "Port " + port + " is free.");
    } catch (IOException e) {
      return Finding.fail(
          PORT,
          "Port %d on %s cannot be used: %s.".formatted(port, host, e.getMessage()),
          "Stop the program that has it, or choose another with: serve --port");
    }
  }

  private static Finding checkListenUrl(WebUrl listenUrl, ConnectionProbe probe) {
    String origin =
        listenUrl.origin().replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]");
    return probe
        .health(origin)
        .map(
            why ->
                Finding.fail(PORT, origin + " " + why, "See its log. If it is silent, restart it."))
        .orElseGet(() -> Finding.ok(PORT, "It answers on " + listenUrl + "."));
  }

  private static Finding checkPublicUrl(WebUrl publicUrl, String target, ConnectionProbe probe) {
    if (!publicUrl.hasStrictHost()) {
      return Finding.warn(
          PUBLIC_URL,
          publicUrl + " was not tried, since Java sends no request to such a host name.",
          "Browsers can use it. For doctor and stdio, give serve --public-url a name without an underscore.");
    }
    return probe
        .health(publicUrl.origin())
        .map(
            why ->
                Finding.fail(
                    PUBLIC_URL,
                    publicUrl + " " + why,
                    "Make its name, certificate and proxy lead to %s, or correct serve --public-url."
                        .formatted(target)))
        .or(
            () ->
                probe
                    .webSocket(publicUrl)
                    .map(
                        why ->
                            Finding.fail(
                                PUBLIC_URL,
                                publicUrl
                                    + " passes no WebSocket, so no browser can connect: it "
                                    + why,
                                "Let the proxy pass the Upgrade, Connection and Origin headers on /extension.")))
        .orElseGet(
            () ->
                checkEncrypted(
                    publicUrl, publicUrl + " leads to this relay, WebSockets included."));
  }

  private static Finding checkEncrypted(WebUrl publicUrl, String okDetail) {
    return publicUrl.scheme().equals("http") && !publicUrl.isLoopback()
        ? Finding.warn(
            PUBLIC_URL,
            publicUrl + " is plain http, so tokens and pages cross the network unencrypted.",
            "Put a TLS proxy in front, and give its https address to serve --public-url.")
        : Finding.ok(PUBLIC_URL, okDetail);
  }
}
