package dev.baton.e2e.specs.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Spec;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@code needs_person} names a sign-in, code, captcha or passkey that blocks the page, and is
 * absent otherwise.
 */
class NeedsPersonSpec extends Spec {
  private static final String ARTICLE =
      "<p>" + "The river rose slowly all through the night. ".repeat(60) + "</p>";
  private static final String SIGN_IN =
      "<form><input name=user> <input type=password> <button>Sign in</button></form>";
  private static final String CAPTCHA =
      "<iframe src='/recaptcha/anchor?size=%s' width=300 height=75></iframe>";

  static Stream<Arguments> pages() {
    return Stream.of(
        page("login", "a sign-in form", SIGN_IN),
        page(
            "login",
            "one without a form, in German",
            "<div><input placeholder=Benutzer><input type=password><button>Anmelden</button></div>"),
        page(
            "login",
            "the first of two steps",
            "<h1>Sign in</h1><form><input type=email><button>Next</button></form>"),
        page(
            "login",
            "a modal over an article",
            ARTICLE + "<dialog id=d>" + SIGN_IN + "</dialog><script>d.showModal()</script>"),
        page("login", "a sign-in beside a badge", SIGN_IN + CAPTCHA.formatted("invisible")),
        page(
            "login",
            "a sign-in that also offers a passkey",
            SIGN_IN + "<button>Sign in with a passkey</button>"),
        page(
            "otp",
            "a code field",
            "<form><label>Passcode <input name=c></label><button>Verify</button></form>"),
        page(
            "otp",
            "a bare field for a code that was sent",
            "<p>We sent you a text.</p><form><input name=code><button>OK</button></form>"),
        page("otp", "a row of boxes", "<div>" + "<input maxlength=1>".repeat(6) + "</div>"),
        page("captcha", "a provider's frame", SIGN_IN + CAPTCHA.formatted("normal")),
        page(
            "captcha",
            "a picture to read",
            "<form><label>Type the characters in the image <input></label><button>Go</button></form>"),
        page(
            "passkey",
            "a prompt for a key",
            "<h1>Verify it is you</h1><button>Use your passkey</button>"),
        page(
            "",
            "a box in a corner",
            "<div style='float: right; width: 200px'>" + SIGN_IN + "</div><h1>News</h1>" + ARTICLE),
        page(
            "",
            "a box in the header",
            "<header>" + SIGN_IN + "</header><main><h1>Forum</h1><a href=/t>Topics</a></main>"),
        page("", "a hidden sign-in", "<h1>Shop</h1><div hidden>" + SIGN_IN + "</div>"),
        page(
            "",
            "a change of password",
            "<form>" + "<input type=password>".repeat(3) + "<button>OK</button></form>"),
        page(
            "",
            "a sign-up",
            "<form><input type=email><input type=password><button>Create account</button></form>"),
        page(
            "",
            "a checkout",
            "<form><input name=cardnumber><input type=password name=cvc><button>Pay</button></form>"),
        page(
            "",
            "a coupon",
            "<form><label>Promo code <input maxlength=6></label><button>Apply</button></form>"),
        page(
            "",
            "a newsletter",
            "<a href=/in>Sign in</a><form><input type=email><button>Subscribe</button></form>"),
        page(
            "",
            "an invisible captcha",
            "<h1>Contact</h1><div class=grecaptcha-badge>"
                + CAPTCHA.formatted("invisible")
                + "</div>"),
        page(
            "",
            "a solved captcha",
            CAPTCHA.formatted("normal")
                + "<textarea hidden name=g-recaptcha-response>t</textarea>"),
        page(
            "",
            "a captcha for comments",
            ARTICLE.repeat(3)
                + "<form><textarea></textarea>"
                + CAPTCHA.formatted("normal")
                + "</form>"),
        page(
            "",
            "an article about passkeys",
            "<h1>Sign in with a passkey</h1><p>Use your passkey, and no captcha.</p>" + ARTICLE),
        page(
            "",
            "a list of passkeys",
            "<h1>Settings</h1><p>Use passkeys to sign in.</p><button>Add a passkey</button>"));
  }

  private static Arguments page(String kind, String what, String markup) {
    return Arguments.argumentSet(what, kind, markup);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void needsPersonHasTheExpectedKind(String kind, String markup) {
    var opened = agent.open(site.page("/", markup)).latest();

    assertThat(opened.fields().path("needs_person").path("kind").asText()).isEqualTo(kind);
  }

  @Test
  void anActionThatLeadsToASignInAdvisesAHandoff() {
    site.page("/in", SIGN_IN);
    var page = agent.open(site.page("/", "<a href=/in>Account</a>"));

    assertThat(page.click("text=Account").text()).contains("browser_handoff");
    assertThat(page.call("browser_snapshot").has("needs_person")).isTrue();
  }
}
