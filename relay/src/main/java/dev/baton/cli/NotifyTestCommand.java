package dev.baton.cli;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.baton.access.Workspace;
import dev.baton.failure.FailureException;
import dev.baton.notify.Delivery;
import dev.baton.notify.Format;
import dev.baton.notify.Webhook;
import dev.baton.notify.WebhookClient;
import dev.baton.notify.WebhookStatus;
import dev.baton.notify.WebhookStore;
import dev.baton.protocol.ErrorCode;
import dev.baton.server.NotifySettings;
import dev.baton.server.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/** {@code baton notify test}. */
@CommandLine.Command(
    name = "test",
    description =
        "Send one message, and say what the service answered. Without flags, it goes to the running relay's webhook. Exits with 1 if it fails.")
final class NotifyTestCommand implements Callable<Integer> {
  private static final Duration RELAY_TIMEOUT = WebhookClient.TIMEOUT.plusSeconds(5);
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);

  @Mixin private final NotifySettings settings = new NotifySettings();
  @Mixin private final WorkspaceOption workspace = new WorkspaceOption();

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @CommandLine.ParentCommand
  private NotifyCommands parent;

  @SuppressWarnings("NullAway.Init") // picocli sets it.
  @CommandLine.Spec
  private CommandSpec spec;

  private boolean failed;

  @Override
  public Integer call() {
    if (isOnCommandLine("--workspace")
        && (isOnCommandLine("--notify-url") || isOnCommandLine("--notify-format"))) {
      throw FailureException.invalid(
          "Give either --workspace, for its stored webhook, or --notify-url and --notify-format.");
    }
    if (isOnCommandLine("--workspace") || settings.webhook().isEmpty()) {
      parent.context.readExistingData(this::testStored);
    } else if (parent.context.hasNoData()) {
      send(settings.webhook().orElseThrow(), "the given webhook", Settings.DEFAULT_URL);
    } else {
      parent.context.withData(
          admin -> sendAndRecord(settings.webhook().orElseThrow(), "the given webhook", admin));
    }
    return failed ? 1 : 0;
  }

  /** Whether the flag is on the command line, as opposed to set by an environment variable. */
  private boolean isOnCommandLine(String flag) {
    return spec.commandLine().getParseResult().hasMatchedOption(flag);
  }

  /**
   * Tests the webhook that the workspace's handoffs use. Without --workspace, prefers the relay's.
   */
  private void testStored(CommandContext.Admin admin) {
    WebhookStore webhooks = parent.webhooks(admin);
    Workspace chosen = workspace.resolveOrDefault(admin.access());
    boolean relayHasOne = admin.isRelayRunning() && webhooks.status(WebhookStore.RELAY).isPresent();
    Optional<Webhook> own = webhooks.find(chosen.id());
    if (own.isPresent() && (isOnCommandLine("--workspace") || !relayHasOne)) {
      sendAndRecord(own.get(), "the webhook of the workspace " + chosen.name(), admin);
    } else if (relayHasOne) {
      askRelay(webhooks);
    } else if (settings.url != null) {
      sendAndRecord(settings.webhook().orElseThrow(), "the given webhook", admin);
    } else {
      throw FailureException.invalid(
          "There is no webhook to test: the workspace %s has none, and %s. Give --notify-url, or --workspace for one that this lists: %s"
              .formatted(
                  chosen.name(),
                  admin.isRelayRunning()
                      ? "the relay runs without --notify-url"
                      : "the relay is not running",
                  parent.context.suggestedCommand("notify show")));
    }
  }

  private void sendAndRecord(Webhook webhook, String label, CommandContext.Admin admin) {
    parent.webhooks(admin).record(webhook, send(webhook, label, admin.relayUrl()));
  }

  private Delivery send(Webhook webhook, String label, String relayUrl) {
    Delivery delivery =
        new WebhookClient(parent.context.clock).test(webhook, relayUrl + "/").join();
    report(label, webhook.format(), webhook.host(), delivery.failed(), delivery.answer());
    return delivery;
  }

  /** The relay's webhook URL is not stored, so this asks the running relay to send the test. */
  private void askRelay(WebhookStore webhooks) {
    webhooks.setTestWanted(true);
    long deadline = System.nanoTime() + RELAY_TIMEOUT.toNanos();
    while (webhooks.isTestWanted() && deadline - System.nanoTime() > 0) {
      Uninterruptibles.sleepUninterruptibly(POLL_INTERVAL);
    }
    boolean answered = !webhooks.isTestWanted();
    webhooks.setTestWanted(false);
    WebhookStatus status =
        webhooks
            .status(WebhookStore.RELAY)
            .filter(found -> answered && found.answer() != null)
            .orElseThrow(
                () ->
                    new FailureException(
                        ErrorCode.TIMEOUT,
                        "The running relay did not send the test. See its log, or give --notify-url."));
    report(
        "the relay's webhook",
        status.format(),
        status.host(),
        status.failed(),
        requireNonNull(status.answer()));
  }

  private void report(String label, Format format, String host, boolean failure, String answer) {
    failed = failure;
    String text =
        "The test %s %s (%s). %s"
            .formatted(
                failure ? "did not reach" : "was sent to", label, format.describeAt(host), answer);
    parent.context.print(
        ImmutableMap.of(
            "ok", !failure, "format", format.toString(), "host", host, "answer", answer),
        failure ? text : text + "\n" + format.adviceAfterTest());
  }
}
