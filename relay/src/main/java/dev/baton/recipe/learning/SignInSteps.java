package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageInfo;
import dev.baton.protocol.PageView.Wall;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Collapses the entries of a sign-in, by the agent or the person, into one handoff step. */
final class SignInSteps {
  private static final Pattern SIGN_IN_WORDS = Pattern.compile("(?i)\\b(sign|log)[ -]?(in|on)\\b");

  /** Finds the sign-in link if the person opened it, so that the journal has no click on it. */
  private static final Control ANY_LINK =
      CandidateStep.controlAt(
          List.of("a:text-is(\"Sign in\"), a:text-is(\"Log in\"), a:text-is(\"Login\")"));

  private SignInSteps() {}

  static List<CandidateStep> collapse(List<CandidateStep> candidates) {
    var kept = new ArrayList<CandidateStep>();
    int next = 0;
    while (next < candidates.size()) {
      int end = endOfSignIn(candidates, next);
      if (end == next) {
        kept.add(candidates.get(next++));
        continue;
      }
      CandidateStep before = kept.isEmpty() ? null : kept.get(kept.size() - 1);
      Control opener = before != null && !isSignInPage(before.pageInfo()) ? ANY_LINK : null;
      String from = candidates.get(next).entry().from();
      if (before != null
          && before.type() == ActionType.CLICK
          && SIGN_IN_WORDS.matcher(before.name()).find()) {
        opener = before.entry().control();
        from = before.entry().from();
        kept.remove(kept.size() - 1);
      }
      PageInfo after = candidates.get(end - 1).pageInfo();
      kept.add(candidates.get(next).asSignIn(opener, from, after));
      // A run skips the sign-in if the person is signed in, so it must navigate to the page where
      // the sign-in ended.
      if (after.readable() && kept.stream().noneMatch(CandidateStep::entersText)) {
        kept.add(candidates.get(next).asNavigation(after.url(), after));
      }
      next = end;
    }
    return kept;
  }

  /** The index after the sign-in that begins at {@code start}; {@code start} if none does. */
  private static int endOfSignIn(List<CandidateStep> candidates, int start) {
    int end = start;
    while (end < candidates.size() && isOnSignInPage(candidates, end)) {
      end++;
    }
    return candidates.subList(start, end).stream().anyMatch(SignInSteps::entersSecret)
        ? end
        : start;
  }

  private static boolean isOnSignInPage(List<CandidateStep> candidates, int index) {
    CandidateStep candidate = candidates.get(index);
    if (candidate.type() == ActionType.HANDOFF && SIGN_IN_WORDS.matcher(candidate.value()).find()) {
      return true;
    }
    return candidate.type() != ActionType.NAVIGATE
        && candidate.type() != ActionType.RETURN
        && index > 0
        && isSignInPage(candidates.get(index - 1).pageInfo());
  }

  /** An unreadable page is outside the identity, and is assumed to belong to a sign-in provider. */
  private static boolean isSignInPage(PageInfo pageInfo) {
    return !pageInfo.readable()
        || (pageInfo.needsPerson() != null && pageInfo.needsPerson() != Wall.CAPTCHA);
  }

  private static boolean entersSecret(CandidateStep candidate) {
    return candidate.type() == ActionType.HANDOFF || candidate.control().secret();
  }
}
