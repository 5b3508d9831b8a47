package dev.baton.handoff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.baton.access.Access;
import dev.baton.access.FailureException;
import dev.baton.access.WebUrl;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.Wire;
import dev.baton.time.Timeline;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells a person who is away that a handoff waits. Nothing ever waits for it. */
public final class Webhook {
  private static final Logger LOG = LoggerFactory.getLogger(Webhook.class);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final List<Duration> RETRIES =
      List.of(
          Duration.ofSeconds(1),
          Duration.ofSeconds(5),
          Duration.ofSeconds(25),
          Duration.ofMinutes(2));

  /** The body of the POST. */
  record Notice(String link, String agent, String identity, String reason, String text) {}

  private final URI url;
  private final @Nullable String authorization;
  private final Access access;
  private final HandoffStore store;
  private final Timeline timeline;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT).build();

  public Webhook(WebUrl url, Access access, HandoffStore store, Timeline timeline) {
    url.requireStrictHost("The webhook's URL");
    try {
      this.url = new URI(url.origin() + url.target());
    } catch (URISyntaxException e) {
      throw FailureException.invalid(
          "The webhook's URL has characters that must be percent-encoded.");
    }
    this.authorization = url.userInfo().map(Webhook::basic).orElse(null);
    this.access = access;
    this.store = store;
    this.timeline = timeline;
  }

  private static String basic(String userInfo) {
    String pair = userInfo.contains(":") ? userInfo : userInfo + ":";
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }

  void notifyOf(Handoff handoff) {
    String agent = access.agents().get(handoff.agentId()).name();
    String identity = access.identities().get(handoff.identityId()).name();
    String reason = requireNonNullElse(handoff.reason(), "");
    String words = reason.isEmpty() ? "" : " The agent says: “" + inert(reason) + "”";
    String text =
        "%s needs you on %s.%s\n%s".formatted(inert(agent), inert(identity), words, handoff.link());
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .timeout(TIMEOUT)
            .header("Content-Type", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    Wire.encode(new Notice(handoff.link(), agent, identity, reason, text))));
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    post(handoff.id(), request.build(), 0);
  }

  /** Chat apps make mentions and disguised links of these characters, so look-alikes stand in. */
  private static String inert(String words) {
    return words
        .replaceAll("[\\p{C}\\s]+", " ")
        .replace('<', '‹')
        .replace('>', '›')
        .replace('[', '(')
        .replace(']', ')')
        .replace('@', '＠');
  }

  private void post(HandoffId id, HttpRequest request, int retries) {
    var unused =
        client
            .sendAsync(request, HttpResponse.BodyHandlers.discarding())
            .whenComplete(
                (response, error) -> {
                  int status = error == null ? response.statusCode() : 0;
                  if (status / 100 == 2) {
                    return;
                  }
                  boolean passing =
                      error != null || status >= 500 || status == 408 || status == 429;
                  if (passing && retries < RETRIES.size()) {
                    timeline.after(
                        RETRIES.get(retries),
                        () -> {
                          if (store
                              .find(id)
                              .filter(handoff -> handoff.state() == HandoffState.WAITING)
                              .isPresent()) {
                            post(id, request, retries + 1);
                          }
                        });
                  } else {
                    // A webhook's URL is its credential.
                    LOG.warn(
                        "The webhook did not take handoff {}: {}",
                        id,
                        error == null
                            ? "status " + status
                            : Throwables.getRootCause(error).getClass().getSimpleName());
                  }
                });
  }
}
