package dev.baton.tools;

import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageLogs;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The tool that shows a page's console errors and requests. */
final class LogsTool {
  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_logs",
            Effect.of(PageCommand.ReadLogs.class),
            "Console errors and requests since you last asked. Use when nothing happened.",
            this::read));
  }

  private CompletableFuture<Reply> read(ToolCall call) {
    return call.send(new PageCommand.ReadLogs(call.pageId()), ToolCall.DEFAULT_TIMEOUT)
        .thenApply(LogsTool::replyOf);
  }

  private static Reply replyOf(PageLogs logs) {
    return new Reply()
        .with("advice", logs.note())
        .markUntrusted()
        .with("errors", logs.errors())
        .with("requests", logs.requests());
  }
}
