package dev.baton.stdio;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.url.WebUrl;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A relay's MCP address and an agent's token, and what each outcome of a request there means. */
public final class RelayEndpoint {
  static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

  /** Longer than the relay lets any call run. */
  static final Duration RESPONSE_TIMEOUT = Duration.ofSeconds(75);

  static final Pattern VISIBLE_ASCII = Pattern.compile("[!-~]+");

  private static final String GET_A_TOKEN = " Get a token with: baton agent add NAME";
  private static final String IF_ELSEWHERE = " If it runs elsewhere, give --url or set BATON_URL.";

  private final String origin;
  private final String token;

  /** {@code token} is empty if there is none. */
  public RelayEndpoint(WebUrl relay, String token) {
    relay.requireStrictHost("The relay's URL");
    if (relay.userInfo().isPresent()) {
      throw FailureException.invalid(
          "The relay's URL takes no user name or password: BATON_TOKEN is the only credential.");
    }
    this.origin = relay.origin();
    this.token = token.strip();
  }

  URI uri() {
    return URI.create(origin + "/mcp");
  }

  /** The headers of every request. */
  Map<String, String> headers() {
    return Map.of(
        "Authorization", "Bearer " + token,
        "Content-Type", "application/json",
        "Accept", "application/json, text/event-stream");
  }

  /** The failure of every request, if the token is missing or cannot be sent. */
  Optional<ForwardResult> tokenFailure() {
    if (VISIBLE_ASCII.matcher(token).matches()) {
      return Optional.empty();
    }
    String why = token.isEmpty() ? "BATON_TOKEN is not set." : "BATON_TOKEN is not a token.";
    return Optional.of(new ForwardResult.Failed(ErrorCode.FORBIDDEN, why + GET_A_TOKEN));
  }

  ForwardResult resultOf(JsonRpcLine line, int status, Optional<JsonRpcLine> response) {
    if (status == 401) {
      return new ForwardResult.Failed(
          ErrorCode.FORBIDDEN,
          "The relay at %s refused BATON_TOKEN: it is wrong or revoked.%s"
              .formatted(origin, GET_A_TOKEN));
    }
    if (response.isPresent()) {
      return new ForwardResult.Answered(response.get());
    }
    return switch (status) {
      case 202 -> new ForwardResult.Accepted();
      case 502, 504 -> noResponse(line);
      case 429, 503 ->
          ForwardResult.Failed.down(
              "The relay at " + origin + " is busy or stopping. Try again shortly.");
      default ->
          new ForwardResult.Failed(
              "%s gave no MCP answer (HTTP %d). Give --url the address that baton serve prints."
                  .formatted(origin, status));
    };
  }

  ForwardResult notConnected() {
    return ForwardResult.Failed.down(
        "Cannot reach the relay at %s: it is not running there.%s Start it with: baton serve"
            .formatted(origin, IF_ELSEWHERE));
  }

  ForwardResult untrusted() {
    return new ForwardResult.Failed("No trusted TLS connection could be made to " + origin + ".");
  }

  ForwardResult noResponse(JsonRpcLine line) {
    if (!line.method().equals("tools/call")) {
      return ForwardResult.Failed.down(
          "Cannot reach the relay at %s: no answer came. It may not be running.%s"
              .formatted(origin, IF_ELSEWHERE));
    }
    return new ForwardResult.Failed(
        ErrorCode.OUTCOME_UNKNOWN,
        "outcome_unknown: no answer came from the relay at %s, which may have stopped. The call may have run: look before you repeat it."
            .formatted(origin));
  }
}
