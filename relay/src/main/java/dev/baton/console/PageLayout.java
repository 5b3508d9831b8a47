package dev.baton.console;

import dev.baton.notify.WebhookStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The data that the layout and the forms of every signed-in page need.
 *
 * @param pathAndQuery the page's own path and query
 * @param renderId unique to each rendering of a page, so that a resubmitted form can be recognized
 * @param failedWebhooks the first few whose latest delivery failed
 */
public record PageLayout(
    String pathAndQuery,
    String formToken,
    String renderId,
    @Nullable Notice notice,
    List<WebhookStatus> failedWebhooks) {
  /** Whether the page is the one at {@code path}, or lies under it. */
  public boolean isAtOrUnder(String path) {
    return pathAndQuery.equals(path)
        || pathAndQuery.startsWith(path + "?")
        || pathAndQuery.startsWith(path + "/");
  }

  /**
   * The value typed into a field of the form that was just refused, or else {@code defaultValue}.
   */
  public String fieldValue(String action, String field, String defaultValue) {
    return notice instanceof Notice.Problem problem && problem.action().equals(action)
        ? problem.typed().getOrDefault(field, defaultValue)
        : defaultValue;
  }
}
