package dev.baton.recipe.learning;

import dev.baton.protocol.Control;
import dev.baton.protocol.Journal.Deed;
import dev.baton.protocol.Landing;
import dev.baton.protocol.PageView.Wall;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Makes one step for the person of all that was done to sign in, whoever did it. */
final class SignInSteps {
  private static final Pattern WORDS = Pattern.compile("(?i)\\b(sign|log)[ -]?(in|on)\\b");

  /** For a sign-in that the person found the way to by themselves. */
  private static final Control ANY_LINK =
      new Control(
          List.of("a:text-is(\"Sign in\"), a:text-is(\"Log in\"), a:text-is(\"Login\")"),
          new Control.Traits("", "", "", "", "", "", "", List.of()),
          false,
          true,
          false,
          null,
          null);

  private SignInSteps() {}

  static List<CandidateStep> collapse(List<CandidateStep> moves) {
    var kept = new ArrayList<CandidateStep>();
    int next = 0;
    while (next < moves.size()) {
      int end = endOfSignIn(moves, next);
      if (end == next) {
        kept.add(moves.get(next++));
        continue;
      }
      CandidateStep before = kept.isEmpty() ? null : kept.get(kept.size() - 1);
      Control opener = before != null && !isWall(before.landing()) ? ANY_LINK : null;
      String from = moves.get(next).entry().from();
      if (before != null && before.deed() == Deed.CLICK && WORDS.matcher(before.name()).find()) {
        opener = before.control();
        from = before.entry().from();
        kept.remove(kept.size() - 1);
      }
      Landing after = moves.get(end - 1).landing();
      kept.add(CandidateStep.signIn(opener, from, after));
      // A person who is signed in is not taken where the sign-in ended.
      if (after.readable() && kept.stream().noneMatch(move -> move.deed() == Deed.FILL)) {
        kept.add(CandidateStep.navigate(after.url(), after));
      }
      next = end;
    }
    return kept;
  }

  /** The index after the sign-in that begins at {@code start}; {@code start} if none does. */
  private static int endOfSignIn(List<CandidateStep> moves, int start) {
    int end = start;
    while (end < moves.size() && isBehindWall(moves, end)) {
      end++;
    }
    return moves.subList(start, end).stream().anyMatch(SignInSteps::givesSecret) ? end : start;
  }

  private static boolean isBehindWall(List<CandidateStep> moves, int index) {
    CandidateStep move = moves.get(index);
    if (move.deed() == Deed.HANDOFF && WORDS.matcher(move.entry().value()).find()) {
      return true;
    }
    return move.deed() != Deed.NAVIGATE
        && move.deed() != Deed.RETURN
        && index > 0
        && isWall(moves.get(index - 1).landing());
  }

  /** A page outside the identity that is handed over is a sign-in provider's. */
  private static boolean isWall(Landing landing) {
    return !landing.readable()
        || (landing.needsPerson() != null && landing.needsPerson() != Wall.CAPTCHA);
  }

  private static boolean givesSecret(CandidateStep move) {
    Control control = move.control();
    return move.deed() == Deed.HANDOFF || (control != null && control.secret());
  }
}
