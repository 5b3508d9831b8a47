package dev.baton.notify;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.google.common.base.Throwables;
import com.google.common.primitives.Doubles;
import dev.baton.protocol.Wire;
import java.net.ConnectException;
import java.net.http.HttpHeaders;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * The result of one request to a webhook. No field contains any part of the URL.
 *
 * @param summary a sentence in Baton's own words, without its full stop
 * @param quote the service's own error text; may be empty
 * @param retryAfter how long the service asked Baton to wait before the next request; may be zero
 */
public record Delivery(Result result, String summary, String quote, Duration retryAfter) {
  public enum Result {
    ACCEPTED,
    /** The same request may succeed later. */
    UNAVAILABLE,
    REFUSED
  }

  private static final int MAX_QUOTE_LENGTH = 200;
  private static final double MAX_RETRY_AFTER_S = 3600;

  /** JSON pointers to where the services put the reason for an error. */
  private static final List<String> REASON_POINTERS =
      List.of("/description", "/error/message", "/message", "/error");

  public boolean failed() {
    return result != Result.ACCEPTED;
  }

  /** The summary and the quote, for the operator. Agents and the log get only the summary. */
  public String answer() {
    return summary + (quote.isEmpty() ? "." : ": “" + quote + "”");
  }

  static Delivery fromResponse(
      Webhook webhook, int status, HttpHeaders headers, String body, Instant now) {
    JsonNode json = parse(body);
    String summary = serviceOf(webhook) + " answered HTTP " + status;
    if (status / 100 == 2) {
      if (webhook.format != Format.TELEGRAM || json.path("ok").asBoolean()) {
        return new Delivery(Result.ACCEPTED, summary, "", Duration.ZERO);
      }
      summary += " without \"ok\": true";
    } else if (status / 100 == 3) {
      summary += ", a redirect, which Baton does not follow";
    }
    boolean temporary = status >= 500 || status == 408 || status == 429;
    return new Delivery(
        temporary ? Result.UNAVAILABLE : Result.REFUSED,
        summary,
        status / 100 == 3 ? "" : quote(webhook, json, body),
        temporary ? retryAfter(headers, json, now) : Duration.ZERO);
  }

  /** An exception's message can contain the URL, so only its class is used. */
  static Delivery fromError(Webhook webhook, Throwable error, Duration timeout) {
    List<Throwable> causes = Throwables.getCausalChain(error);
    String why;
    if (causes.stream().anyMatch(UnresolvedAddressException.class::isInstance)) {
      why = "has a host name that does not resolve";
    } else if (causes.stream().anyMatch(TimeoutException.class::isInstance)) {
      why = "did not answer within " + timeout.toSeconds() + " s";
    } else if (causes.stream().anyMatch(SSLException.class::isInstance)) {
      why = "failed in TLS, or has a certificate that Java does not trust";
    } else if (causes.stream().anyMatch(ConnectException.class::isInstance)) {
      why = "did not accept the connection";
    } else {
      why =
          "gave no valid answer ("
              + Throwables.getRootCause(error).getClass().getSimpleName()
              + ")";
    }
    return new Delivery(Result.UNAVAILABLE, serviceOf(webhook) + " " + why, "", Duration.ZERO);
  }

  private static String serviceOf(Webhook webhook) {
    return webhook.format == Format.JSON ? "The webhook" : webhook.format.label();
  }

  private static JsonNode parse(String body) {
    try {
      return Wire.decode(body, JsonNode.class);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }

  /**
   * Extracts the service's error text. An HTML body is skipped: it comes from a proxy or a web
   * site, and its first lines say nothing useful.
   */
  private static String quote(Webhook webhook, JsonNode json, String body) {
    String text =
        REASON_POINTERS.stream()
            .map(json::at)
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText)
            .findFirst()
            .orElse(body.strip().startsWith("<") ? "" : body);
    String line = webhook.redact(text).replaceAll("[\\p{C}\\p{Z}]+", " ").strip();
    return line.codePointCount(0, line.length()) > MAX_QUOTE_LENGTH
        ? line.substring(0, line.offsetByCodePoints(0, MAX_QUOTE_LENGTH)) + "…"
        : line;
  }

  /** Discord and Telegram give the seconds in the body. */
  private static Duration retryAfter(HttpHeaders headers, JsonNode json, Instant now) {
    double seconds =
        Stream.of(
                headers.firstValue("Retry-After").orElse(""),
                json.at("/retry_after").asText(),
                json.at("/parameters/retry_after").asText())
            .mapToDouble(text -> secondsUntil(text, now))
            .filter(value -> value > 0)
            .max()
            .orElse(0);
    return Duration.ofMillis((long) Math.ceil(1000 * Math.min(seconds, MAX_RETRY_AFTER_S)));
  }

  private static double secondsUntil(String secondsOrDate, Instant now) {
    Double seconds = Doubles.tryParse(secondsOrDate);
    if (seconds != null) {
      return seconds;
    }
    try {
      ZonedDateTime date = ZonedDateTime.parse(secondsOrDate, DateTimeFormatter.RFC_1123_DATE_TIME);
      return Duration.between(now, date).toMillis() / 1000.0;
    } catch (DateTimeParseException neither) {
      return 0;
    }
  }
}
