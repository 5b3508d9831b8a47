package dev.baton.notify;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.baton.protocol.Wire;
import java.net.http.HttpRequest;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** Builds the HTTP request for a message, in the format of the webhook's service. */
final class WebhookRequests {
  private static final int DISCORD_SUPPRESS_EMBEDS = 4;

  private WebhookRequests() {}

  static HttpRequest of(Webhook webhook, Message message) {
    var request = HttpRequest.newBuilder(webhook.target()).header("User-Agent", "Baton");
    webhook
        .url
        .userInfo()
        .ifPresent(user -> request.header("Authorization", basicAuthorization(user)));
    if (webhook.format == Format.NTFY) {
      // Java sends only ASCII in a header, so names and the reason stay in the body.
      request
          .header("Content-Type", "text/plain; charset=utf-8")
          .header("Title", "Baton")
          .header("Click", message.link());
    } else {
      request.header("Content-Type", "application/json");
    }
    return request.POST(HttpRequest.BodyPublishers.ofString(body(webhook, message))).build();
  }

  static String body(Webhook webhook, Message message) {
    String text = message.text();
    return switch (webhook.format) {
      case SLACK ->
          json(
              ImmutableMap.of(
                  "text",
                  text.replace("&", "&amp;"),
                  "unfurl_links",
                  false,
                  "unfurl_media",
                  false));
      case DISCORD ->
          json(
              ImmutableMap.of(
                  "content", text,
                  "allowed_mentions", Map.of("parse", List.of()),
                  "flags", DISCORD_SUPPRESS_EMBEDS));
      case TEAMS -> json(ImmutableMap.of("type", "message", "attachments", List.of(card(message))));
      case GOOGLE_CHAT, MATTERMOST -> json(Map.of("text", text));
      case TELEGRAM ->
          json(
              ImmutableMap.of(
                  "chat_id", webhook.parameter("chat_id").orElseThrow(),
                  "text", text,
                  "link_preview_options", Map.of("is_disabled", true)));
      case NTFY -> text;
      case JSON ->
          json(
              ImmutableMap.of(
                  "link", message.link(),
                  "agent", message.agent(),
                  "identity", message.identity(),
                  "reason", message.reason(),
                  "text", text));
    };
  }

  private static Map<String, ?> card(Message message) {
    var textBlock = ImmutableMap.of("type", "TextBlock", "text", message.sentence(), "wrap", true);
    var button = ImmutableMap.of("type", "Action.OpenUrl", "title", "Open", "url", message.link());
    return ImmutableMap.of(
        "contentType",
        "application/vnd.microsoft.card.adaptive",
        "content",
        ImmutableMap.of(
            "$schema", "http://adaptivecards.io/schemas/adaptive-card.json",
            "type", "AdaptiveCard",
            "version", "1.2",
            "body", List.of(textBlock),
            "actions", List.of(button)));
  }

  private static String json(Map<String, ?> fields) {
    return Wire.encode(fields);
  }

  private static String basicAuthorization(String userInfo) {
    String pair = userInfo.contains(":") ? userInfo : userInfo + ":";
    return "Basic " + Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
  }
}
