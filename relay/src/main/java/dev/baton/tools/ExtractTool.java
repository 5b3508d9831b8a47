package dev.baton.tools;

import dev.baton.failure.FailureException;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.protocol.ExtractedTable;
import dev.baton.protocol.PageCommand;
import dev.baton.url.RelayAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The tool that turns a table, grid or list into a CSV file. */
record ExtractTool(FileStore fileStore, Transfers transfers, RelayAddress address) {
  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_extract",
            Effect.of(PageCommand.Extract.class),
            "Get all rows of a table, grid or list as a CSV file. Scrolls it, and pages with next.",
            this::extract,
            Parameter.REF,
            Parameter.string("next").describedAs("Ref of the next-page or load-more control"),
            Parameter.of("max_rows", ParameterType.INTEGER),
            Parameter.string("cursor")));
  }

  private CompletableFuture<Reply> extract(ToolCall call) {
    Arguments arguments = call.arguments();
    Integer maxRows = arguments.number("max_rows").map(Double::intValue).orElse(null);
    if (maxRows != null && maxRows < 1) {
      throw FailureException.invalid("max_rows is at least 1.");
    }
    return transfers
        .receive(
            call.agent().id(),
            sink ->
                call.send(
                    new PageCommand.Extract(
                        call.pageId(),
                        arguments.stringOrNull("ref"),
                        arguments.stringOrNull("next"),
                        maxRows,
                        arguments.stringOrNull("cursor"),
                        sink),
                    ToolCall.MAX_TIMEOUT))
        .thenApply(received -> replyOf(received.file(), received.result()));
  }

  /** The reply for a file that an extraction delivered. */
  Reply replyOf(StoredFile received, ExtractedTable table) {
    StoredFile file = fileStore.setMetadata(received, "table.csv", "text/csv");
    var reply =
        new Reply()
            .with("rows", table.rows())
            .with("complete", table.complete())
            .with("file_id", file.id())
            .with("link", address.link(fileStore.share(file)))
            .with("next_cursor", table.nextCursor());
    if (table.nextCursor() != null) {
      reply.advise("There is more. Call browser_extract with cursor, and leave the page as it is.");
    }
    return reply
        .markUntrusted()
        .with("notes", table.notes())
        .with("columns", table.columns())
        .with("csv", file.smallText().orElse(null));
  }
}
