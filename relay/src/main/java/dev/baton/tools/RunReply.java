package dev.baton.tools;

import dev.baton.protocol.ExtractedTable;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.RecipeCommand;
import dev.baton.recipe.outcomes.Verdict;
import dev.baton.recipe.running.RunOutput;
import dev.baton.recipe.running.RunResult;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Formats a {@link RunResult} as the reply of {@code run_recipe}. */
record RunReply(FileTools fileTools) {
  private static final String REPEAT_ADVICE =
      "An earlier call did this, and nothing was done now. To do it once more, ask again.";

  Reply addTo(Reply reply, RunResult result) {
    if (result instanceof RunResult.Completed done) {
      RecipeCommand.Reviewed page = done.page();
      reply
          .with("state", "completed")
          .with("page_id", done.pageId())
          .with("mended", done.mended() ? true : null);
      if (done.isRepeat()) {
        reply.with("repeated", true).advise(REPEAT_ADVICE);
      }
      return page == null
          ? reply
          : addPage(reply, done.pageId(), page.pageInfo(), page.snapshot(), done.output());
    }
    if (result instanceof RunResult.Failed failed) {
      reply.with("state", "failed").with("page_id", failed.pageId()).with("step", failed.step());
      adviseOn(reply, failed);
      reply.markUntrusted().with("reason", failed.reason());
      return addPage(reply, failed.pageId(), failed.pageInfo(), failed.snapshot(), failed.output());
    }
    if (result instanceof RunResult.HandedOff waiting) {
      return reply
          .with("state", "handed_off")
          .with("page_id", waiting.handoff().pageId())
          .with("step", waiting.step())
          .with("handoff_id", waiting.handoff().id())
          .with("link", waiting.handoff().link())
          .advise("Give the person the link, call browser_handoff_wait, then repeat this call.");
    }
    if (result instanceof RunResult.Running running) {
      return reply
          .with("state", "running")
          .with("page_id", running.pageId())
          .with("step", running.step())
          .advise("Repeat this call to go on.");
    }
    return addList(reply, (RunResult.Rows) result);
  }

  private static void adviseOn(Reply reply, RunResult.Failed failed) {
    PageInfo pageInfo = failed.pageInfo();
    if (pageInfo != null && pageInfo.needsPerson() != null) {
      reply
          .with("needs_person", new Reply().with("kind", pageInfo.needsPerson()))
          .advise("Call browser_handoff with this page_id.");
    }
    if (failed.committed()) {
      reply.advise("An irreversible step may have been taken: look before you repeat anything.");
    } else if (failed.verdict() == Verdict.BLOCKED) {
      reply.advise("This is not the recipe's fault. Once that is settled, repeat this call.");
    }
    if (failed.verdict() == Verdict.REFUSED || failed.verdict() == Verdict.DOUBTFUL) {
      reply.advise("The inputs may be the cause.");
    }
    if (failed.verdict() == Verdict.BROKE || failed.verdict() == Verdict.DOUBTFUL) {
      reply.advise(
          "Go on by hand on this page, then call report_outcome: your steps can repair the recipe.");
    }
  }

  /**
   * A list is completed only if every row is. Until it is finished, it has its current row's state.
   */
  private Reply addList(Reply reply, RunResult.Rows list) {
    var rows = new ArrayList<Reply>();
    list.finished().forEach(row -> rows.add(rowOf(rows.size() + 1, row, list.writes())));
    RunResult current = list.current();
    if (current == null) {
      if (list.isRepeat()) {
        reply.with("repeated", true).advise(REPEAT_ADVICE);
      }
      boolean allCompleted = list.finished().stream().allMatch(RunResult.Row::completed);
      if (!allCompleted) {
        reply.advise(
            "Every row was tried, and some failed. Look before you repeat one that is marked irreversible.");
      }
      return reply
          .with("state", allCompleted ? "completed" : "failed")
          .with("page_id", list.pageId())
          .markUntrusted()
          .with("rows", rows);
    }
    reply.with("row", rows.size() + 1);
    if (current instanceof RunResult.Failed failed) {
      rows.add(rowOf(rows.size() + 1, new RunResult.Row(false, failed), list.writes()));
      while (rows.size() < list.total()) {
        rows.add(new Reply().with("row", rows.size() + 1).with("state", "not_run"));
      }
      reply.advise(
          "The list stopped at this row. Repeating the call goes on "
              + (failed.committed() ? "with the next." : "with it."));
      return addTo(reply.markUntrusted().with("rows", rows), current).with("rows", rows);
    }
    return addTo(reply, current).markUntrusted().with("rows", rows);
  }

  private Reply rowOf(int number, RunResult.Row row, boolean writes) {
    Reply reply =
        new Reply().with("row", number).with("state", row.completed() ? "completed" : "failed");
    if (row.result() instanceof RunResult.Failed failed) {
      reply
          .with("step", failed.step())
          .with("reason", failed.reason())
          .with("irreversible", failed.committed() ? true : null);
      return addOutput(reply, null, failed.output(), null);
    }
    if (row.result() instanceof RunResult.Completed done && done.page() != null) {
      // Without a read, the outline is all that tells a lookup's result.
      boolean needsOutline =
          done.output().reads().isEmpty() && done.output().files().isEmpty() && !writes;
      reply.with("url", done.page().pageInfo().url());
      return addOutput(reply, null, done.output(), needsOutline ? done.page().snapshot() : null);
    }
    return reply.with("reason", "its details were lost when the relay restarted or changed");
  }

  private Reply addPage(
      Reply reply,
      @Nullable PageId pageId,
      @Nullable PageInfo pageInfo,
      @Nullable String snapshot,
      RunOutput output) {
    if (!output.downloads().isEmpty()) {
      reply.advise("Get a download with browser_download.");
    }
    reply.with("next_cursor", output.nextCursor()).markUntrusted();
    if (pageInfo != null) {
      reply.with("url", pageInfo.url()).with("title", pageInfo.title());
    }
    return addOutput(reply, pageId, output, snapshot);
  }

  /** A download names its page unless that is {@code pageId}. */
  private Reply addOutput(
      Reply reply, @Nullable PageId pageId, RunOutput output, @Nullable String snapshot) {
    List<Reply> downloads =
        output.downloads().stream()
            .map(
                each ->
                    PageReply.download(each.file())
                        .with("page_id", each.pageId().equals(pageId) ? null : each.pageId()))
            .toList();
    List<RunOutput.MadeFile> files = output.files();
    if (files.size() == 1) {
      replyOf(files.get(0))
          .fields()
          .forEach(
              (name, value) -> {
                if (name.equals("advice")) {
                  reply.advise(value.toString());
                } else {
                  reply.with(name, value);
                }
              });
    } else if (files.size() > 1) {
      reply.with("files", files.stream().map(this::replyOf).toList());
    }
    boolean lacksRows =
        files.stream().anyMatch(file -> file.table() != null && !file.table().complete());
    return reply
        .with("opened_pages", PageReply.repliesOrNull(output.opened(), PageReply::openedPage))
        .with("downloads", downloads.isEmpty() ? null : downloads)
        .with(
            "incomplete",
            output.isCut()
                ? "a read was longer than one reply, so markdown lacks its rest"
                : lacksRows ? "an extraction may lack rows" : null)
        .with("snapshot", snapshot)
        .with("markdown", output.reads().isEmpty() ? null : String.join("\n\n", output.reads()));
  }

  /** The fields of the tool that makes such a file. */
  private Reply replyOf(RunOutput.MadeFile made) {
    ExtractedTable table = made.table();
    return table == null
        ? fileTools.replyOf(made.stored(), made.metadata())
        : new ExtractTool(fileTools.fileStore(), fileTools.transfers(), fileTools.address())
            .replyOf(made.stored(), table);
  }
}
