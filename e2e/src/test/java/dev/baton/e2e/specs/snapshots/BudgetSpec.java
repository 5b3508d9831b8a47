package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Replies about large pages stay within the token budget, and the rest is reachable by search or
 * cursor.
 */
class BudgetSpec extends Spec {
  private static final Encoding O200K =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  private AgentPage openOrders(int rows) {
    return agent.open(site.url("/snapshots/orders.html?rows=" + rows));
  }

  private static int tokensOf(Reply reply) {
    return Math.max(O200K.countTokens(reply.text()), O200K.countTokens(reply.fields().toString()));
  }

  @Test
  void row1500Of2000IsReachedInTwoCallsAndEachReplyIsInBudget() {
    var page = openOrders(2000);
    assertThat(tokensOf(page.latest())).isBetween(2000, 4000);
    assertThat(page.latest().snapshot()).contains("Order 1 |", "lines left out", "find");

    var found = page.call("browser_snapshot", "find", "Order 1500");
    var shipped = page.click(found.ref("button \"Ship\""));

    assertThat(found.snapshot()).contains("Order | Customer | Total").hasLineCount(5);
    assertThat(site.recorded("shipped")).containsExactly("1500");
    assertThat(shipped.snapshot()).containsPattern("Order 1500 .* Shipped");
    assertThat(tokensOf(shipped)).isLessThan(4000);
  }

  @Test
  void aMatchInACardWithoutARoleComesWithTheCardsControls() {
    var card =
        "<div><h3>Lamp %d</h3><p>Brass<p>In stock</p><button value=%<d onclick='record(`bought`, value)'>Buy</button></div>";
    var cards = IntStream.range(0, 50).mapToObj(card::formatted).collect(Collectors.joining());
    var page = agent.open(site.page("/", cards));

    var found = page.call("browser_snapshot", "find", "Lamp 42");
    page.click(found.ref("Buy"));

    assertThat(found.snapshot()).doesNotContain("Lamp 41", "Lamp 43");
    assertThat(site.recorded("bought")).containsExactly("42");
  }

  @Test
  void aTableTenTimesAsLongCanStillBeSearched() {
    var page = openOrders(20_000);

    assertThat(page.call("browser_snapshot", "find", "Order 15000").snapshot()).contains("1 match");
  }

  @Test
  void cursorsReachEveryRowFromWhereverThePageIsScrolled() {
    var page = openOrders(300);
    page.call("browser_scroll", "ref", "text=\"Order 200\"");

    var parts = Outlines.follow(page, "browser_snapshot", "snapshot");

    assertThat(parts.get(0)).contains("Order 200 |").doesNotContain("Order 1 |");
    var rows = Pattern.compile("Order \\d+ ").matcher(String.join("\n", parts)).results();
    assertThat(rows.map(MatchResult::group).distinct()).hasSize(300);
  }

  @Test
  void anOpenModalComesFirst() {
    var page = openOrders(2000);

    var opened = page.click(page.ref("New order"));

    assertThat(opened.snapshot()).contains("button \"Create\"").doesNotContain("Order 1 |");
    assertThat(page.snapshot()).containsSubsequence("dialog \"New order\"", "Create", "Orders");
  }

  @Test
  void denseTextKeepsToTheBudgetAndItsEndCanBeReached() {
    var text = "确认付款后，您的订单将在三个工作日内送达。".repeat(300) + "{\"a\":[\"\\\\x\",1]};".repeat(500) + "Fin";
    var page = agent.open(site.page("/", "<p>" + text));

    for (var field :
        Map.of("browser_snapshot", "snapshot", "browser_read", "markdown").entrySet()) {
      var reply = page.call(field.getKey());
      while (reply.has("next_cursor")) {
        assertThat(tokensOf(reply)).isLessThanOrEqualTo(4000);
        reply = page.call(field.getKey(), "cursor", reply.string("next_cursor"));
      }
      assertThat(reply.string(field.getValue())).contains("Fin");
    }
  }

  @Test
  void aLongListOfOptionsIsCutButFoundAndShownByRef() {
    var options = IntStream.range(0, 300).mapToObj(n -> "<option>Town " + n);
    var page = agent.open(site.page("/", "<select>" + options.collect(Collectors.joining())));
    var select = page.ref("combobox");

    assertThat(page.latest().snapshot()).contains("300 options").doesNotContain("Town 299");
    assertThat(page.call("browser_snapshot", "find", "town 299").snapshot()).contains(select);
    assertThat(page.call("browser_snapshot", "ref", select).snapshot()).contains("Town 299");
  }

  @Test
  void aCursorIsRefusedIfMadeUpOrFromAnEarlierDocument() {
    var page = openOrders(300);
    var cursor = page.latest().string("next_cursor");
    page.call("browser_navigate", "action", "reload");

    assertThat(page.attempt("browser_snapshot", "cursor", cursor).errorCode())
        .isEqualTo("stale_ref");
    assertThat(page.attempt("browser_snapshot", "cursor", "2").errorCode())
        .isEqualTo("invalid_argument");
  }

  @Test
  void aShortWaitOnALargePageHasAShortReply() {
    var page = openOrders(2000);

    var reply = page.call("browser_wait_for", "text", "order 1999");

    assertThat(reply.snapshot())
        .contains("Matched:", "Nothing changed on the page")
        .hasLineCount(2);
  }
}
