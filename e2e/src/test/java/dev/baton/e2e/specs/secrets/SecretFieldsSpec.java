package dev.baton.e2e.specs.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Spec;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Promise 4 of docs/security.md: no tool shows, spells out or moves the value of a password, code
 * or card field.
 */
class SecretFieldsSpec extends Spec {
  private static final String MASK = "••••";
  private static final String FORM =
      """
      <title>Pay</title>
      <label>City <input id="city" value="Trondheim"></label>
      <label>Password <input id="password" type="password" value="tr0ub4dor&3x"></label>
      <label>Kartennummer <input id="card" value="4539 1488 0343 6467"></label>
      <label>CVC <input id="cvc" value="7q3" pattern="7.*"></label>
      <label>Word <input style="-webkit-text-security: disc" value="z9k"></label>
      <div id="shadow"></div>
      <label>Note <textarea id="note" oninput="record('note', value)"></textarea></label>
      <script>
        card.value = '4539 1488 0343 6467';
        shadow.attachShadow({mode: 'closed'}).innerHTML =
          '<input aria-label="Token" autocomplete="one-time-code" value="q5w">';
      </script>
      """;
  private static final String[] VALUES = {"tr0ub4dor", "4539", "6467", "7q3", "z9k", "q5w"};

  @Test
  void noReadingToolShowsAValue() {
    var page = agent.open(site.page("/", FORM));

    assertThat(page.snapshot()).contains("Trondheim", MASK);
    page.call("browser_snapshot", "ref", "#card");
    page.call("browser_snapshot", "find", "CVC");
    page.call("browser_read");
    page.attempt("browser_read", "ref", "#cvc");
    assertThat(page.attempt("browser_click", "ref", "input").errorCode())
        .isEqualTo("ambiguous_ref");

    assertThat(agent.transcript()).doesNotContain(VALUES);
  }

  @Test
  void aRightGuessGetsTheSameAnswerAsAWrongOne() {
    var echo = "<p>Paying with <b>4539 1488</b> <b>0343 6467</b></p>";
    var page = agent.open(site.page("/", FORM + echo) + "?card=4539148803436467");

    for (var guesses : Map.of("tr0ub", "tr0ux", "7q3", "7q4", "4539", "4538").entrySet()) {
      assertThat(answersTo(page, guesses.getKey())).isEqualTo(answersTo(page, guesses.getValue()));
    }
    assertThat(page.attempt("browser_hover", "ref", "#cvc:valid").isError()).isTrue();
  }

  @Test
  void aWebComponentDoesNotGiveAwayTheValueThatItReflects() {
    var markup =
        """
        <card-code id="host" value="7q3" data-text="7q3"></card-code>
        <script>
          host.attachShadow({mode: 'closed'}).innerHTML = '<input autocomplete="cc-csc" value="7q3">';
        </script>
        """;
    var page = agent.open(site.page("/", markup));

    for (var probe : List.of("[value^='7']", "[data-text^='7']")) {
      assertThat(page.attempt("browser_hover", "ref", probe).errorCode())
          .isEqualTo("element_not_found");
    }
  }

  private static List<String> answersTo(AgentPage page, String guess) {
    return Stream.of(
            page.attempt("browser_snapshot", "find", guess),
            page.attempt("browser_wait_for", "text", guess, "timeout_s", 0),
            page.attempt("browser_wait_for", "text_gone", guess, "timeout_s", 0),
            page.attempt("browser_wait_for", "url", "card=" + guess, "timeout_s", 0),
            page.attempt("browser_hover", "ref", "input[value^=\"%s\"]".formatted(guess)),
            page.attempt("browser_hover", "ref", "label:has([value*=\"%s\"])".formatted(guess)),
            page.attempt("browser_hover", "ref", "b:has-text(\"%s\")".formatted(guess)),
            page.attempt("browser_hover", "ref", "text=" + guess),
            page.attempt("browser_hover", "ref", "role=textbox[name=\"%s\"]".formatted(guess)))
        .map(Reply::toString)
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "field.type = 'text'",
        "field.replaceWith(Object.assign(document.createElement('input'), {value: field.value}))",
        "box.innerHTML = `<span><input value='${field.value}'></span>`",
        "twin.value = field.value; twin.hidden = false; field.hidden = true"
      })
  void aPasswordStaysMaskedAfterShowPassword(String show) {
    var form =
        """
        <p id="box"><input type="password"><input id="twin" hidden></p>
        <button onclick="const field = box.firstChild; %s; record('shown')">Show</button>
        """;
    var page = agent.open(site.page("/", form.formatted(show)));
    page.fill("[type=password]", "k2#v");

    page.click("text=Show");

    assertThat(site.recorded("shown")).hasSize(1);
    assertThat(page.snapshot()).contains(MASK);
    assertThat(agent.transcript()).doesNotContain("k2#v");
  }

  @Test
  void keysAndDragsCannotMoveAValue() {
    var page = agent.open(site.page("/", FORM));
    page.call("browser_press_key", "ref", "#card", "key", "Control+a");

    for (var key : List.of("Control+c", "Control+x", "Control+Insert", "Shift+Delete", "x")) {
      assertThat(page.attempt("browser_press_key", "ref", "#card", "key", key).isError()).isTrue();
    }
    page.attempt("browser_drag", "ref", "#card", "to", "#note");
    page.attempt("browser_click", "ref", "#cvc", "count", 3);
    page.attempt("browser_drag", "ref", "#cvc", "to", "#note");
    page.attempt("browser_click", "ref", "#cvc", "count", 3);
    // On Linux the middle button pastes whatever was last selected.
    page.attempt("browser_click", "ref", "#note", "button", "middle");
    page.attempt("browser_press_key", "ref", "#note", "key", "Control+v");
    page.attempt("browser_press_key", "ref", "#note", "key", "Shift+Insert");

    assertThat(site.recorded("note")).isEmpty();
    assertThat(agent.transcript()).doesNotContain(VALUES);
  }

  @Test
  void aScreenshotCoversSecretFieldsAndCopiesOfTheirValues() {
    var style = "<style>*{font: bold 30px sans-serif} .secret{color: red} b{color: lime}</style>";
    var framed =
        sites.at("pay." + site.host()).page("/", style + "<input class=secret name=cvv value=808>");
    var markup =
        """
        <input class="secret" autocomplete="cc-number" id="card">
        <script>card.value = '5105105105105100'</script>
        <p>Card <span class="secret">5105 1051 0510 5100</span> <b>accepted</b></p>
        <input class="secret" aria-label="Memo" value="5105105105105100">
        <iframe src="%s"></iframe>
        <p style="margin-top: 150vh"><input class="secret" name="otp" value="8080"></p>
        """;
    var page = agent.open(site.page("/", style + markup.formatted(framed)));

    for (var isWhole : List.of(false, true)) {
      var image = page.call("browser_take_screenshot", "full_page", isWhole).image();
      assertThat(pixelsLike(Color.GREEN, image)).isPositive();
      assertThat(pixelsLike(Color.RED, image)).isZero();
    }
    var field = page.call("browser_take_screenshot", "ref", "[name=otp]").image();
    assertThat(pixelsLike(Color.RED, field)).isZero();
  }

  private static long pixelsLike(Color wanted, BufferedImage image) {
    var width = image.getWidth();
    return Arrays.stream(image.getRGB(0, 0, width, image.getHeight(), null, 0, width))
        .mapToObj(Color::new)
        .filter(pixel -> Math.abs(pixel.getRed() - wanted.getRed()) < 70)
        .filter(pixel -> Math.abs(pixel.getGreen() - wanted.getGreen()) < 70)
        .filter(pixel -> Math.abs(pixel.getBlue() - wanted.getBlue()) < 70)
        .count();
  }

  @Test
  void whatTheAgentTypedIsMaskedWhereverTheSiteRepeatsIt() {
    var password = "Gl4cier mint&thyme";
    site.route(
        "/next",
        request ->
            Response.html(
                """
                <title>%1$s</title><h1>Wrong: %1$s</h1><a href="/retry?%2$s">Retry</a>
                <button disabled>Use %1$s</button> <img alt="%1$s">
                <button onclick="alert(document.title)">Remind me</button>
                """
                    .formatted(
                        request.parameter("w").replace("&", "&amp;"),
                        request.uri().getRawQuery())));
    var page = agent.open(site.page("/", "<form action=/next><input type=password name=w></form>"));

    var reply = page.call("browser_fill", "ref", "input", "value", password, "submit", true);
    page.call("browser_read");
    agent.call("browser_pages");
    assertThat(page.attempt("browser_click", "ref", "[disabled]").errorMessage()).contains(MASK);
    assertThat(page.click("text=Remind me").field("dialog").toString()).contains(MASK);

    assertThat(reply.snapshot()).contains("Wrong: " + MASK);
    assertThat(agent.transcript()).doesNotContain("Gl4cier", "thyme");
    assertThat(relay.filesContaining("Gl4cier")).isEmpty();
  }

  @Test
  void tokensInAddressesAreMaskedAndTheirLinksStillWork() {
    var token = "9f86d081884c7d659a2feaa0c55ad015";
    var landing = site.page("/welcome", "<h1>Welcome</h1>");
    site.route(
        "/reset/" + token,
        request -> Response.redirect(landing + "?q=tea&code=Xy71abQ#access_token=Zz90pqR"));
    var page = agent.open(site.page("/", "<a href='/reset/%s'>Reset</a>".formatted(token)));
    page.call("browser_read");

    var reply = page.click("text=Reset");
    agent.call("browser_pages");

    assertThat(reply.string("url")).isEqualTo(landing + "?q=tea&code=••••#access_token=••••");
    assertThat(agent.transcript()).doesNotContain(token, "Xy71abQ", "Zz90pqR");
    assertThat(relay.filesContaining("Xy71abQ")).isEmpty();
  }
}
