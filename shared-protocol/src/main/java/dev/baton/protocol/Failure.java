package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a command failed, with a message that tells the agent what happened and what to try.
 *
 * @param link where the person answers, with {@code consent_pending}
 * @param fieldsSet the refs that a form fill had set before it stopped
 * @param handoffId the agent's own handoff that holds the page, with {@code person_has_page}
 * @param stepsDone how many steps of an {@link Act} were done
 */
public record Failure(
    ErrorCode code,
    String message,
    @Nullable String link,
    @Nullable List<String> fieldsSet,
    @Nullable HandoffId handoffId,
    @Nullable Integer stepsDone) {
  /** A failure without further details. */
  public static Failure of(ErrorCode code, String message) {
    return new Failure(code, message, null, null, null, null);
  }
}
