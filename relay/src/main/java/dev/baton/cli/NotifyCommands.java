package dev.baton.cli;

import com.google.common.collect.ImmutableMap;
import dev.baton.access.Workspace;
import dev.baton.admin.WebhookAdmin;
import dev.baton.audit.Actor;
import dev.baton.notify.Format;
import dev.baton.notify.Webhook;
import dev.baton.notify.WebhookStatus;
import dev.baton.notify.WebhookStore;
import dev.baton.server.NotifySettings;
import dev.baton.url.WebUrl;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code baton notify}. */
@CommandLine.Command(
    name = "notify",
    description = "Test a webhook, and give a workspace one of its own.",
    subcommands = NotifyTestCommand.class)
final class NotifyCommands {
  final CommandContext context;

  NotifyCommands(CommandContext context) {
    this.context = context;
  }

  @CommandLine.Command(
      description = "Give a workspace its own webhook, which it uses in place of the relay's.")
  void set(
      @Parameters(paramLabel = "URL") WebUrl url,
      @Option(
              names = "--notify-format",
              paramLabel = "FORMAT",
              converter = NotifySettings.FormatName.class,
              description = NotifySettings.FORMATS)
          @Nullable Format format,
      @Mixin WorkspaceOption option) {
    var webhook = new Webhook(url, format);
    context.withData(
        admin -> {
          Workspace workspace = option.resolveOrDefault(admin.access());
          String message = webhookAdmin(admin).set(workspace, webhook);
          context.print(
              row(webhooks(admin).status(workspace.id()).orElseThrow()),
              message
                  + "\nTry it: "
                  + context.suggestedCommand(
                      "notify test --workspace " + Terminal.quoted(workspace.name())));
        });
  }

  @CommandLine.Command(
      aliases = "list",
      description = "Show the webhooks, without their URLs, and how the latest delivery went.")
  void show(@Mixin WorkspaceOption option) {
    context.readData(
        admin -> {
          WebhookStore webhooks = webhooks(admin);
          List<WebhookStatus> shown =
              option
                  .resolve(admin.access())
                  .map(workspace -> webhooks.statusFor(workspace.id()).stream().toList())
                  .orElseGet(webhooks::list);
          context.printTable(
              shown.stream().map(NotifyCommands::row).toList(),
              "No webhook. Give serve --notify-url, or run: "
                  + context.suggestedCommand("notify set URL"));
        });
  }

  @CommandLine.Command(description = "Remove a workspace's webhook. It then uses the relay's.")
  void remove(@Mixin WorkspaceOption option) {
    context.withExistingData(
        admin ->
            context.print(
                Map.of("removed", true),
                webhookAdmin(admin).remove(option.resolveOrDefault(admin.access()))));
  }

  WebhookStore webhooks(CommandContext.Admin admin) {
    return new WebhookStore(admin.database(), context.clock);
  }

  private WebhookAdmin webhookAdmin(CommandContext.Admin admin) {
    return new WebhookAdmin(webhooks(admin), admin.audit(), Actor.COMMAND_LINE);
  }

  private static Map<String, ?> row(WebhookStatus status) {
    return ImmutableMap.of(
        "workspace", Objects.toString(status.workspace(), "(relay)"),
        "format", status.format().toString(),
        "host", status.host(),
        "state", status.state(),
        "time",
            status.answer() == null
                ? ""
                : Instant.ofEpochSecond(status.triedAt() / 1000).toString(),
        "answer", Objects.toString(status.answer(), ""));
  }
}
