package dev.baton.recipe.outcomes;

import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.PageInfo;
import dev.baton.recipe.Step;
import dev.baton.recipe.learning.Spelling;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.url.PercentEncoding;
import java.util.Set;

/** Decides whether a failure is the fault of the recipe, the site, the session or the inputs. */
public final class FailureAttribution {
  /** HTTP statuses for not signed in, not allowed, timed out and rate limited. */
  private static final Set<Integer> REFUSALS = Set.of(401, 403, 407, 408, 429);

  private FailureAttribution() {}

  /** For a step that failed with {@code code} on the page {@code pageInfo}. */
  public static Verdict forStep(
      LastPageCheck lastPageCheck, Step step, ErrorCode code, PageInfo pageInfo) {
    if (isBlocked(pageInfo)) {
      return Verdict.BLOCKED;
    }
    if (lastPageCheck.isNotFound(pageInfo)) {
      return forMissingPage(lastPageCheck, pageInfo);
    }
    if (step.isByPosition() && code == ErrorCode.ELEMENT_NOT_FOUND) {
      return Verdict.REFUSED;
    }
    boolean dependsOnInput =
        (step.locator() + step.secondLocator() + step.replaced()).contains("{")
            || (step.action().isWait() && !lastPageCheck.recipe().parameters().isEmpty());
    return switch (code) {
      case ELEMENT_NOT_FOUND, AMBIGUOUS_REF, TIMEOUT, DIALOG_OPEN ->
          dependsOnInput ? Verdict.DOUBTFUL : Verdict.BROKE;
      case NOT_ACTIONABLE, VALUE_NOT_SET, STALE_REF, INVALID_ARGUMENT -> Verdict.DOUBTFUL;
      default -> Verdict.BLOCKED;
    };
  }

  /** For the page on which the last step ended. */
  public static Verdict forEnd(LastPageCheck lastPageCheck, PageInfo pageInfo) {
    if (lastPageCheck.mismatchReason(pageInfo).isEmpty()) {
      return Verdict.WORKED;
    }
    if (isBlocked(pageInfo)) {
      return Verdict.BLOCKED;
    }
    if (lastPageCheck.isNotFound(pageInfo)) {
      return forMissingPage(lastPageCheck, pageInfo);
    }
    if (lastPageCheck.isMasked(pageInfo)) {
      return Verdict.BLOCKED;
    }
    // A site also rejects a correct recipe if an input is invalid, such as a name that is taken.
    boolean inputMayBeRejected =
        lastPageCheck.recipe().writes()
            && !lastPageCheck.recipe().parameters().isEmpty()
            && !LastPageCheck.isHome(pageInfo.url());
    return inputMayBeRejected ? Verdict.DOUBTFUL : Verdict.BROKE;
  }

  public static boolean isBlocked(PageInfo pageInfo) {
    return !pageInfo.readable()
        || pageInfo.needsPerson() != null
        || pageInfo.status() >= 500
        || REFUSALS.contains(pageInfo.status());
  }

  /** A page that is named after an input may just not exist. */
  private static Verdict forMissingPage(LastPageCheck lastPageCheck, PageInfo pageInfo) {
    String names =
        PercentEncoding.decode(UrlParts.of(pageInfo.url()).path()) + " " + pageInfo.title();
    return lastPageCheck.values().values().stream()
            .anyMatch(value -> Spelling.occursIn(names, value))
        ? Verdict.DOUBTFUL
        : Verdict.BROKE;
  }
}
