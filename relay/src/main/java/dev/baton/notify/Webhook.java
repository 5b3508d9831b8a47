package dev.baton.notify;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.baton.failure.FailureException;
import dev.baton.token.Secrets;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A webhook's URL and message format. */
public final class Webhook {
  private static final Splitter URL_SPLITTER = Splitter.onPattern("[/:?&=]").omitEmptyStrings();

  /** A piece of the URL shorter than this is redacted only where it is a whole word. */
  private static final int MIN_SUBSTRING_LENGTH = 8;

  final WebUrl url;
  final Format format;
  private final URI uri;

  /**
   * If {@code format} is null, it is inferred from the host. Fails for a URL to which no delivery
   * could succeed.
   */
  public Webhook(WebUrl url, @Nullable Format format) {
    url.requireStrictHost("The webhook's URL");
    this.url = url;
    this.format = requireNonNullElse(format, Format.of(url));
    try {
      uri = new URI(url.origin() + url.requestTarget());
    } catch (URISyntaxException e) {
      throw FailureException.invalid(
          "The webhook's URL has characters that must be percent-encoded.");
    }
    if (this.format == Format.TELEGRAM && parameter("chat_id").isEmpty()) {
      throw FailureException.invalid(
          "Telegram's URL has no chat_id. Give it as https://api.telegram.org/botTOKEN/sendMessage?chat_id=ID");
    }
    if (this.format == Format.NTFY && uri.getRawPath().equals("/")) {
      throw FailureException.invalid("ntfy's URL has no topic. Give it as https://ntfy.sh/TOPIC");
    }
  }

  public Format format() {
    return format;
  }

  /**
   * The only part of the URL that may be shown. With no path or query, the host itself is the
   * secret.
   */
  public String host() {
    return url.requestTarget().equals("/") ? "a hidden host" : url.host();
  }

  public String describe() {
    return format.describeAt(host());
  }

  String fingerprint() {
    return Secrets.hash(format + " " + url.href());
  }

  /** The URL to post to, completed with what the service needs. */
  URI target() {
    String target = uri.toString();
    return URI.create(
        switch (format) {
          // Without this, Discord answers with success before it has stored the message.
          case DISCORD ->
              parameter("wait").isPresent()
                  ? target
                  : target + (uri.getRawQuery() == null ? "?" : "&") + "wait=true";
          case TELEGRAM -> target.replaceFirst("^([^?]*/bot[0-9]+:[^/?]+)/?\\?", "$1/sendMessage?");
          default -> target;
        });
  }

  Optional<String> parameter(String name) {
    return Splitter.on('&')
        .splitToStream(requireNonNullElse(uri.getRawQuery(), ""))
        .filter(pair -> pair.startsWith(name + "="))
        .map(pair -> PercentEncoding.decodeKeepingPlus(pair.substring(name.length() + 1)))
        .filter(value -> !value.isBlank())
        .findFirst();
  }

  /**
   * Redacts each piece of the URL in a service's response. Mattermost, for example, quotes the
   * secret.
   */
  String redact(String answer) {
    String secret =
        url.requestTarget().replaceAll("[?&][^?&=]*=", "/") + "/" + url.userInfo().orElse("");
    List<String> pieces =
        Stream.of(secret, PercentEncoding.decodeKeepingPlus(secret), url.host())
            .flatMap(URL_SPLITTER::splitToStream)
            .sorted(comparingInt(String::length).reversed())
            .toList();
    for (String piece : pieces) {
      String quoted = Pattern.quote(piece);
      answer =
          answer.replaceAll(
              piece.length() < MIN_SUBSTRING_LENGTH ? "(?<!\\w)" + quoted + "(?!\\w)" : quoted,
              "…");
    }
    return answer;
  }
}
