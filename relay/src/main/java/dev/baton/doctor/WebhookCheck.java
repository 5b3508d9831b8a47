package dev.baton.doctor;

import dev.baton.notify.WebhookStatus;
import java.time.Instant;
import java.util.List;
import java.util.function.UnaryOperator;

/** Reports the latest delivery to each webhook. It sends nothing. */
record WebhookCheck(UnaryOperator<String> command, UnaryOperator<String> shellQuote) {
  private static final String WEBHOOK = "webhook";

  List<Finding> run(List<WebhookStatus> webhooks) {
    List<Finding> failures =
        webhooks.stream().filter(WebhookStatus::failed).map(this::failure).toList();
    if (webhooks.isEmpty() || !failures.isEmpty()) {
      return failures;
    }
    List<String> states =
        webhooks.stream()
            .map(each -> "%s (%s): %s".formatted(each.owner(), each.describe(), each.state()))
            .toList();
    return List.of(Finding.ok(WEBHOOK, "For " + BrowserCheck.abbreviate(states) + "."));
  }

  private Finding failure(WebhookStatus webhook) {
    String workspace = webhook.workspace();
    String flag = workspace == null ? "" : " --workspace " + shellQuote.apply(workspace);
    return Finding.warn(
        WEBHOOK,
        "The latest delivery to the webhook of %s (%s) failed at %s. %s"
            .formatted(
                webhook.owner(),
                webhook.describe(),
                Instant.ofEpochSecond(webhook.triedAt() / 1000),
                webhook.answer()),
        "Check its URL and format (%s), then run: %s"
            .formatted(
                workspace == null ? "serve --notify-url" : "notify set",
                command.apply("notify test" + flag)));
  }
}
