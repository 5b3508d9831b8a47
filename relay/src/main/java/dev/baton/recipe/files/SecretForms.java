package dev.baton.recipe.files;

import dev.baton.recipe.files.RecordedStep.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Finds the forms of a recording that ask for a password, a code or a card. The patterns match a
 * field's {@link Selectors#words}, and are the main ones of the extension's {@code vocabulary.ts}.
 */
final class SecretForms {
  private static final Pattern PASSWORD =
      Pattern.compile(
          "pass ?(word|wd|phrase|wort|ord)|\\b(pass ?(code)?|pwd?|psw|pswd|pword|mdp|senha|haslo|heslo|parol[ae]?)\\d*\\b"
              + "|kennwort|mot de passe|contrasen|wachtwoord|losenord|adgangskode|salasana|jelszo|sifre"
              + "|пароль|密码|密碼|パスワード|비밀 ?번호");
  private static final Pattern OTHER_SECRET =
      Pattern.compile(
          "\\b([th]?otp|otc|2 ?fa|[mt]fa|m?pin|m?tan|cv[vcn]2?|csc|ccv|one ?time)\\b|\\b(t?otp|mfa)(code|input|token)"
              + "|(two|second|multi) ?factor|authenticator|\\b([4-8]|four|six|eight) digit|geheimzahl|cryptogramme"
              + "|(security|verif\\w*|auth\\w*|confirm\\w*|activation|access|login|sms|backup|recovery|secret) ?(code|pin|token)"
              + "|\\b(api|secret|private|recovery|access) ?(key|token)\\b|client secret|(seed|recovery|secret) phrase"
              + "|(card|\\bcc) ?(num|no\\b|nr\\b|code|verif)|(credit|debit) ?card|(karten|kaart) ?(nummer|nr)"
              + "|(sicherheits|bestatigungs|einmal|verificatie) ?code|pruf(nummer|ziffer)"
              + "|(code|codigo|codice) (de |di )?(verif|confirm|secur|segur|sicur)|numero (\\w+ ){0,2}(carte|tarjeta|carta)"
              + "|номер карт|код подтвержд|验证码|卡号|カード番号|認証コード|暗証番号|인증 ?번호|카드 ?번호");
  private static final Pattern SIGN_IN_OPTION =
      Pattern.compile("remember|keep me|stay signed|show password");

  private SecretForms() {}

  /** Replaces each such form with one handoff, and adds all that was typed in it to the list. */
  static List<RecordedStep> collapse(List<RecordedStep> steps, List<String> withheld) {
    var kept = new ArrayList<RecordedStep>();
    int start = 0;
    while (start < steps.size()) {
      List<RecordedStep> form = formAt(steps.subList(start, steps.size()));
      long passwords = form.stream().filter(step -> fills(step, PASSWORD)).count();
      if (passwords == 0 && form.stream().noneMatch(step -> fills(step, OTHER_SECRET))) {
        kept.add(steps.get(start++));
        continue;
      }
      form.stream().filter(RecordedStep::entersText).forEach(step -> withheld.add(step.value()));
      String request = passwords == 1 ? "Sign in" : "Enter what only you know, and send the form";
      kept.add(form.get(0).with(Kind.HANDOFF, request, form.get(form.size() - 1).loaded()));
      start += form.size();
    }
    return kept;
  }

  /** The fields at the start of the steps, and the click or key that submits them. */
  private static List<RecordedStep> formAt(List<RecordedStep> steps) {
    int end = 0;
    for (RecordedStep step : steps) {
      boolean submits = step.isClick() ? !matches(step, SIGN_IN_OPTION) : step.presses(".*Enter");
      boolean belongs =
          step.entersText() || (end > 0 && (step.isClick() || step.kind() == Kind.KEY));
      if (!belongs || !step.target().equals(steps.get(0).target())) {
        break;
      }
      end++;
      if (submits || step.loaded() != null) {
        break;
      }
    }
    return steps.subList(0, end);
  }

  private static boolean fills(RecordedStep step, Pattern secret) {
    return step.kind() == Kind.CHANGE && matches(step, secret);
  }

  private static boolean matches(RecordedStep step, Pattern words) {
    return words.matcher(step.selectors().words()).find();
  }
}
