package dev.baton.doctor;

import dev.baton.url.WebUrl;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Whether the relay runs, its port, and the way to it by its public URL. */
record AddressCheck(
    Map<String, String> settings, String defaultUrl, UnaryOperator<String> command) {
  private static final String RELAY = "relay";
  private static final String PORT = "port";
  private static final String PUBLIC = "public_url";

  List<Finding> run(boolean running, @Nullable Integer port) {
    WebUrl own = WebUrl.parse(settings.getOrDefault("listen_url", defaultUrl));
    WebUrl outer = WebUrl.parse(settings.getOrDefault("public_url", own.origin()));
    if (!running) {
      return List.of(
          Finding.fail(RELAY, "The relay is not running.", "Run: " + command.apply("serve")),
          free(own.host(), port == null ? own.port() : port),
          form(outer, "Links start with " + outer + ". It is tried once the relay runs."));
    }
    Finding relay = Finding.ok(RELAY, "The relay is running.");
    String runId = settings.get("run_id");
    if (runId == null) {
      return List.of(relay);
    }
    var probe = new ConnectionProbe(runId);
    Finding answering = answering(own, probe);
    return answering.status() == Finding.Status.OK
        ? List.of(relay, answering, reaching(outer, own, probe))
        : List.of(relay, answering);
  }

  private static Finding free(String host, int port) {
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

  private static Finding answering(WebUrl own, ConnectionProbe probe) {
    String origin = own.origin().replace("//0.0.0.0", "//127.0.0.1").replace("//[::]", "//[::1]");
    return probe
        .health(origin)
        .map(
            why ->
                Finding.fail(PORT, origin + " " + why, "See its log. If it is silent, restart it."))
        .orElseGet(() -> Finding.ok(PORT, "It answers on " + own + "."));
  }

  private static Finding reaching(WebUrl outer, WebUrl own, ConnectionProbe probe) {
    if (!outer.hasStrictHost()) {
      return Finding.warn(
          PUBLIC,
          outer + " was not tried, since Java sends no request to such a host name.",
          "Browsers can use it. For doctor and stdio, give serve --public-url a name without an underscore.");
    }
    return probe
        .health(outer.origin())
        .map(
            why ->
                Finding.fail(
                    PUBLIC,
                    outer + " " + why,
                    "Make its name, certificate and proxy lead to %s, or correct serve --public-url."
                        .formatted(own)))
        .or(
            () ->
                probe
                    .webSocket(outer)
                    .map(
                        why ->
                            Finding.fail(
                                PUBLIC,
                                outer
                                    + " passes no WebSocket, so no browser can connect: it "
                                    + why,
                                "Let the proxy pass the Upgrade, Connection and Origin headers on /extension.")))
        .orElseGet(() -> form(outer, outer + " leads to this relay, WebSockets included."));
  }

  private static Finding form(WebUrl outer, String ifGood) {
    return outer.scheme().equals("http") && !outer.isLoopback()
        ? Finding.warn(
            PUBLIC,
            outer + " is plain http, so tokens and pages cross the network unencrypted.",
            "Put a TLS proxy in front, and give its https address to serve --public-url.")
        : Finding.ok(PUBLIC, ifGood);
  }
}
