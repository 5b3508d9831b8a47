package dev.baton.tools;

import com.google.common.collect.Comparators;
import dev.baton.failure.FailureException;
import dev.baton.protocol.PageCommand;
import dev.baton.protocol.PageView;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The tools that show a page and change nothing. */
final class ReadTools {
  private static final Duration DEFAULT_WAIT_TIMEOUT = Duration.ofSeconds(15);

  /** The browser needs some time to check the condition even once. */
  private static final Duration MIN_WAIT_TIMEOUT = Duration.ofSeconds(1);

  private static final Parameter CURSOR =
      Parameter.string("cursor").describedAs("A reply's next_cursor");

  List<Tool> all() {
    return List.of(
        Tool.onPage(
            "browser_snapshot",
            Effect.of(PageCommand.Snapshot.class),
            """
            Outline the page, with refs. Rarely needed after an action, whose reply shows what \
            changed. In every tool, ref is a ref like e12 or a locator matching one element: CSS, \
            role=button[name="Search"] or text=Search.""",
            this::snapshot,
            Parameter.REF.describedAs("Only this subtree"),
            Parameter.string("find")
                .describedAs("Only this text's matches, each with its row or section"),
            CURSOR),
        Tool.onPage(
            "browser_read",
            Effect.of(PageCommand.Read.class),
            "Read the page, or ref, as Markdown. Best for long text.",
            this::read,
            Parameter.REF,
            Parameter.flag("links").describedAs("false omits addresses"),
            CURSOR),
        Tool.onPage(
            "browser_take_screenshot",
            Effect.of(PageCommand.Screenshot.class),
            "Picture the viewport, ref or full page. Only for what a snapshot cannot show.",
            this::screenshot,
            Parameter.REF,
            Parameter.flag("full_page"),
            Parameter.string("cursor")),
        Tool.onPage(
            "browser_wait_for",
            Effect.of(PageCommand.WaitFor.class),
            "Wait until every given condition holds. Actions already wait for the page to settle.",
            this::waitFor,
            Parameter.REF.describedAs("Is visible, or holds the text. Needed for editable text"),
            Parameter.string("text"),
            Parameter.string("text_gone"),
            Parameter.string("url").describedAs("Substring"),
            Parameter.flag("download"),
            Parameter.of("timeout_s", ParameterType.NUMBER).describedAs("Default 15, at most 50")));
  }

  private CompletableFuture<Reply> snapshot(ToolCall call) {
    Arguments arguments = call.arguments();
    return readPage(
        call,
        ToolCall.DEFAULT_TIMEOUT,
        new PageCommand.Snapshot(
            call.pageId(),
            arguments.stringOrNull("ref"),
            arguments.stringOrNull("find"),
            arguments.stringOrNull("cursor")));
  }

  private CompletableFuture<Reply> read(ToolCall call) {
    Arguments arguments = call.arguments();
    return readPage(
        call,
        ToolCall.DEFAULT_TIMEOUT,
        new PageCommand.Read(
            call.pageId(),
            arguments.stringOrNull("ref"),
            arguments.stringOrNull("cursor"),
            arguments.get("links", Boolean.class).orElse(null)));
  }

  private CompletableFuture<Reply> screenshot(ToolCall call) {
    Arguments arguments = call.arguments();
    if (arguments.has("ref") && arguments.flag("full_page")) {
      throw FailureException.invalid("Give either ref or full_page, not both.");
    }
    var command =
        new PageCommand.Screenshot(
            call.pageId(),
            arguments.stringOrNull("ref"),
            arguments.flag("full_page"),
            arguments.stringOrNull("cursor"),
            true);
    return call.send(command, ToolCall.DEFAULT_TIMEOUT).thenApply(Reply::of);
  }

  private CompletableFuture<Reply> waitFor(ToolCall call) {
    Arguments arguments = call.arguments();
    if (Stream.of("ref", "text", "text_gone", "url").noneMatch(arguments::has)
        && !arguments.flag("download")) {
      throw FailureException.invalid(
          "Say what to wait for: ref, text, text_gone, url or download.");
    }
    String ref = arguments.stringOrNull("ref");
    String text = arguments.stringOrNull("text");
    String textGone = arguments.stringOrNull("text_gone");
    String url = arguments.stringOrNull("url");
    boolean download = arguments.flag("download");
    return readPage(
        call,
        Comparators.max(call.timeout(DEFAULT_WAIT_TIMEOUT), MIN_WAIT_TIMEOUT),
        ref == null
            ? new PageCommand.WaitFor(call.pageId(), text, textGone, url, download)
            : new PageCommand.WaitForElement(call.pageId(), ref, text, textGone, url, download));
  }

  private CompletableFuture<Reply> readPage(
      ToolCall call, Duration timeout, PageCommand<PageView> command) {
    return call.send(command, timeout).thenApply(PageReply::of);
  }
}
