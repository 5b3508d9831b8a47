package dev.baton.console;

import dev.baton.notify.WebhookStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the layout and the forms of every signed-in page need.
 *
 * @param here the page's own path and query
 * @param once differs for each showing of a page, so that a form that is sent again is known
 * @param failedWebhooks the first few whose latest delivery failed
 */
public record PageLayout(
    String here,
    String formToken,
    String once,
    @Nullable Notice notice,
    List<WebhookStatus> failedWebhooks) {
  /** Whether the page is the one at {@code path}, or lies under it. */
  public boolean isIn(String path) {
    return here.equals(path) || here.startsWith(path + "?") || here.startsWith(path + "/");
  }

  /** What was typed into a field of the form that has just been refused, or else {@code usual}. */
  public String typed(String action, String field, String usual) {
    return notice instanceof Notice.Problem problem && problem.action().equals(action)
        ? problem.typed().getOrDefault(field, usual)
        : usual;
  }
}
