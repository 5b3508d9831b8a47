package dev.baton.tools;

import dev.baton.protocol.PageView;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Formats a page as the agent's reply, with advice wherever the next step is not obvious. */
final class PageReply {
  private static final String LEAVE_TO_PERSON = "Leave to them what only they can do.";

  private PageReply() {}

  static Reply of(PageView view) {
    return addTo(new Reply(), view);
  }

  static Reply addTo(Reply reply, PageView view) {
    return addTo(reply, view, false);
  }

  /** For a page that has a handoff already, so the agent is not advised to make one. */
  static Reply addHandedOff(Reply reply, PageView view) {
    return addTo(reply, view, true);
  }

  private static Reply addTo(Reply reply, PageView view, boolean handedOff) {
    if (Boolean.TRUE.equals(view.outsideIdentity())) {
      reply
          .with("page_id", view.pageId())
          .with("outside_identity", true)
          .with("url", view.url())
          .advise("The page left the identity's site, so you cannot see it.");
      return handedOff
          ? reply
          : reply.advise(
              "If this is a sign-in, call browser_handoff with this page_id. Otherwise browser_navigate back, or with another identity.");
    }
    if (view.prompt() != null) {
      reply
          .with("needs_person", new Reply().with("kind", view.prompt()))
          .advise(handedOff ? LEAVE_TO_PERSON : adviceOn(view.prompt()));
    } else if (view.needsPerson() != null) {
      reply
          .with("needs_person", new Reply().with("kind", view.needsPerson()))
          .advise(handedOff ? LEAVE_TO_PERSON : adviceOn(view.needsPerson()));
    }
    if (Boolean.FALSE.equals(view.settled())) {
      reply
          .with("settled", false)
          .advise("The page is still busy. Do not repeat the action; use browser_wait_for.");
    }
    if (view.dialog() != null) {
      reply.advise("Answer the dialog with browser_handle_dialog.");
    }
    if (view.downloads() != null && !view.downloads().isEmpty()) {
      reply.advise("Get a download with browser_download.");
    }
    return reply
        .with("next_cursor", view.nextCursor())
        .markUntrusted()
        .with("url", view.url())
        .with("title", view.title())
        .with("dialog", view.dialog() == null ? null : dialog(view.dialog()))
        .with("opened_pages", repliesOrNull(view.openedPages(), PageReply::openedPage))
        .with("downloads", repliesOrNull(view.downloads(), PageReply::download))
        .with("copied", view.copied())
        .with("snapshot", view.snapshot())
        .with("markdown", view.markdown());
  }

  private static String adviceOn(PageView.Wall wall) {
    return switch (wall) {
      case LOGIN -> "Unless given credentials, call browser_handoff with page_id.";
      case OTP, CAPTCHA, PASSKEY ->
          "Only the person can pass this: call browser_handoff with this page_id.";
    };
  }

  private static String adviceOn(PageView.BrowserPrompt prompt) {
    return switch (prompt) {
      case CERTIFICATE ->
          "Only the person can decide to go on: call browser_handoff with this page_id.";
      case PERMISSION ->
          "Only the person can answer the browser's prompt. If the task needs it, call browser_handoff with this page_id.";
    };
  }

  private static Reply dialog(PageView.Dialog dialog) {
    return new Reply()
        .with("type", dialog.type())
        .with("message", dialog.message())
        .with("default_value", dialog.defaultValue());
  }

  static Reply openedPage(PageView.OpenedPage page) {
    return new Reply().with("page_id", page.pageId()).with("url", page.url());
  }

  static Reply download(PageView.CaughtDownload file) {
    return new Reply().with("download_id", file.downloadId()).with("name", file.name());
  }

  static <T> @Nullable List<Reply> repliesOrNull(
      @Nullable List<T> items, Function<T, Reply> format) {
    return items == null || items.isEmpty() ? null : items.stream().map(format).toList();
  }
}
