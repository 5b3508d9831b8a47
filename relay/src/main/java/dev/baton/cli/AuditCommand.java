package dev.baton.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import dev.baton.access.Workspace;
import dev.baton.audit.AuditEntry;
import dev.baton.audit.AuditEvent;
import dev.baton.audit.AuditQuery;
import dev.baton.failure.FailureException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code baton audit}. */
@CommandLine.Command(
    name = "audit",
    description = "Show who did what, where, and the outcome. The newest entry comes last.")
final class AuditCommand implements Runnable {
  private static final int MAX_LIMIT = 100_000;
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

  private final CommandContext context;

  @Option(
      names = "--agent",
      paramLabel = "NAME",
      description = "Only this agent's calls and handoffs, and what was done to it.")
  private @Nullable String agent;

  @Option(
      names = "--actor",
      paramLabel = "NAME",
      description =
          "Only this actor's actions: a name or id, cli, console, or agent, browser, operator, relay or stranger.")
  private @Nullable String actor;

  @Mixin private final WorkspaceOption workspace = new WorkspaceOption();

  @Option(
      names = {"--action", "--tool"},
      paramLabel = "ACTION",
      description = "As in browser_click or handoff.done; handoff alone finds all of its kind.")
  private @Nullable String action;

  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      description = "ok, an error code, or error for every failure.")
  private @Nullable String outcome;

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description = "As in 30m, 7d, 2030-01-31 or 2030-01-31T09:00:00Z.")
  private @Nullable String since;

  @Option(
      names = "--before",
      paramLabel = "NUMBER",
      description = "Only entries older than the one of this number.")
  private @Nullable Long before;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "How many of the newest entries. Default: 200.")
  private int limit = 200;

  AuditCommand(CommandContext context) {
    this.context = context;
  }

  @Override
  public void run() {
    if (limit < 1 || limit > MAX_LIMIT) {
      throw FailureException.invalid(
          "--limit is from 1 to " + MAX_LIMIT + ". --before reaches older entries.");
    }
    Instant from =
        since == null ? null : SinceOption.parse(since, context.clock, ZoneId.systemDefault());
    context.readExistingData(
        admin -> {
          List<AuditEntry> found =
              admin
                  .audit()
                  .find(
                      new AuditQuery(
                          agent,
                          actor,
                          workspace.resolve(admin.access()).map(Workspace::id).orElse(null),
                          action == null ? null : Ascii.toLowerCase(action),
                          outcome == null ? null : Ascii.toLowerCase(outcome),
                          from,
                          before,
                          limit + 1));
          print(
              Lists.reverse(found.subList(0, Math.min(limit, found.size()))),
              found.size() > limit,
              admin.access().workspaces().list().stream()
                  .collect(toMap(Workspace::id, Workspace::name)));
        });
  }

  private void print(List<AuditEntry> entries, boolean hasMore, Map<Long, String> workspaces) {
    String text =
        entries.isEmpty()
            ? "No entries match."
            : Table.of(entries.stream().map(entry -> row(entry, workspaces)).toList());
    context.print(
        entries.stream().map(entry -> fields(entry, workspaces)).toList(),
        hasMore ? text + "\nFor older entries, add: --before " + entries.get(0).number() : text);
  }

  private static Map<String, ?> fields(AuditEntry entry, Map<Long, String> workspaces) {
    AuditEvent event = entry.event();
    var fields = new LinkedHashMap<String, @Nullable Object>();
    fields.put("number", entry.number());
    fields.put("time", entry.at().toString());
    fields.put("actor", event.actor().name());
    fields.put("actor_kind", event.actor().kind());
    fields.put("actor_id", event.actor().id());
    fields.put("action", event.action());
    fields.put("agent", event.agent());
    fields.put("workspace", workspaces.get(event.workspaceId()));
    fields.put("workspace_id", event.workspaceId());
    fields.put("subject", event.subject());
    fields.put("detail", event.detail());
    fields.put("origin", event.origin());
    fields.put("outcome", event.outcome());
    fields.put("duration_ms", event.durationMs());
    fields.put("times", entry.times());
    fields.values().removeIf(Objects::isNull);
    return fields;
  }

  private static Map<String, ?> row(AuditEntry entry, Map<Long, String> workspaces) {
    AuditEvent event = entry.event();
    return ImmutableMap.of(
        "time", TIME.format(entry.at().atZone(ZoneId.systemDefault())),
        "who", Ascii.toLowerCase(event.actor().kind().name()) + " " + event.actor().name(),
        "action", event.action(),
        "subject", RecipeText.printable(requireNonNullElse(event.subject(), "")),
        "detail", requireNonNullElse(event.detail(), ""),
        "origin", requireNonNullElse(event.origin(), ""),
        "workspace", workspaces.getOrDefault(event.workspaceId(), ""),
        "outcome", event.outcome() + (entry.times() > 1 ? " (" + entry.times() + " times)" : ""));
  }
}
