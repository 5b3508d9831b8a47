package dev.baton.notify;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.baton.failure.FailureException;
import dev.baton.url.WebUrl;
import java.util.Arrays;
import java.util.List;

/** The kind of service behind a webhook, which decides what is sent to it. */
public enum Format {
  SLACK("Slack", "hooks.slack.com", "hooks.slack-gov.com"),
  DISCORD("Discord", "discord.com", "discordapp.com"),
  TEAMS("Teams", "api.powerplatform.com", "logic.azure.com", "webhook.office.com"),
  GOOGLE_CHAT("Google Chat", "chat.googleapis.com"),
  MATTERMOST("Mattermost", "mattermost.com"),
  TELEGRAM("Telegram", "api.telegram.org"),
  NTFY("ntfy", "ntfy.sh"),
  JSON("JSON");

  private final String label;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> domains;

  Format(String label, String... domains) {
    this.label = label;
    this.domains = List.of(domains);
  }

  /** Infers the format from a URL's host and path. */
  public static Format of(WebUrl url) {
    Format byHost =
        Arrays.stream(values())
            .filter(
                format ->
                    format.domains.stream()
                        .anyMatch(domain -> ("." + url.host()).endsWith("." + domain)))
            .findFirst()
            .orElse(JSON);
    // Slack's Workflow Builder takes any flat JSON, and Discord has a route for Slack's format.
    if (byHost == SLACK && url.requestTarget().matches("/(triggers|workflows)/.*")) {
      return JSON;
    }
    return byHost == DISCORD && url.requestTarget().matches("[^?]*/slack/?(\\?.*)?")
        ? SLACK
        : byHost;
  }

  /** Reads a format's name, in any letter case and with any separators. */
  public static Format parse(String text) {
    return switch (Ascii.toLowerCase(text).replaceAll("[\\s._-]", "")) {
      case "slack" -> SLACK;
      case "discord" -> DISCORD;
      case "teams", "msteams", "microsoftteams", "teamsworkflow", "teamsworkflows" -> TEAMS;
      case "googlechat", "gchat", "google" -> GOOGLE_CHAT;
      case "mattermost" -> MATTERMOST;
      case "telegram" -> TELEGRAM;
      case "ntfy", "ntfysh" -> NTFY;
      case "json", "generic" -> JSON;
      default -> throw FailureException.invalid("A webhook's format is one of " + names() + ".");
    };
  }

  public static String names() {
    return Arrays.stream(values()).map(Format::toString).collect(joining(", "));
  }

  /** The service's display name. */
  public String label() {
    return label;
  }

  /** Names a webhook of this format without its URL. */
  public String describeAt(String host) {
    return label + " at " + host;
  }

  /** What the operator should check after the service has accepted a test. */
  public String adviceAfterTest() {
    return this == TEAMS
        ? "Teams accepts a message before its workflow runs. If none appears, see the workflow's run history."
        : "Check that it arrived.";
  }

  /** The name that {@code --notify-format} accepts. */
  @Override
  public String toString() {
    return Ascii.toLowerCase(name()).replace('_', '-');
  }
}
