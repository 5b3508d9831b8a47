package dev.baton.e2e.bench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.bench.drivers.Baton;
import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.Driver.Control;
import dev.baton.e2e.bench.drivers.Driver.Field;
import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/** The works on the pages of {@code e2e/sites/bench}. Each is checked against what the site got. */
public final class Shop {
  private static final List<Field> CREDENTIALS =
      List.of(
          text("Email", "email", "ada@example.com"),
          text("Password", "password", "tulip-47-anvil"));
  private static final List<Field> ORDER =
      List.of(
          text("First name", "first", "Ada"),
          text("Last name", "last", "Quince"),
          text("Company", "company", "Orchard Supplies"),
          text("Phone", "phone", "555 0142"),
          text("Street", "street", "12 Cherry Lane"),
          text("City", "city", "Bergen"),
          text("Postcode", "postcode", "5003"),
          new Field(new Control("combobox", "Country", "[name=country]"), "Norway"),
          text("Notes", "notes", "Leave it at the side door."),
          new Field(new Control("checkbox", "Gift wrap", "[name=gift]"), "true"));
  private static final Control ADD = new Control("button", "Add to basket", "#add");
  private static final Control RESERVE = new Control("button", "Reserve", "#reserve");

  private final Site site;

  public Shop(Site site) {
    this.site = site;
    site.route("/session", request -> Response.redirect("/bench/order.html"));
    site.route("/orders", request -> Response.redirect("/bench/placed.html"));
    site.route("/reservations", request -> Response.text("text/plain", "Reserved for you."));
  }

  private static Field text(String label, String name, String value) {
    return new Field(new Control("textbox", label, "[name=" + name + "]"), value);
  }

  private static Control button(String label) {
    return new Control("button", label, "button");
  }

  /** Signs in, fills ten fields, submits, and reads the confirmation. */
  public Trial task(Driver agent) {
    var before = site.requests("/orders").size();
    var trial =
        Trial.of(
            agent,
            () -> {
              agent.visit(site.url("/bench/sign-in.html"), "Password");
              agent.submit(CREDENTIALS, button("Sign in"), "Place order");
              agent.submit(ORDER, button("Place order"), "Your order is on its way");
            });
    assertThat(site.requests("/orders")).hasSize(before + 1);
    assertSent(site.requests("/session").get(before), CREDENTIALS);
    assertSent(site.requests("/orders").get(before), ORDER);
    return trial;
  }

  private static void assertSent(Request request, List<Field> fields) {
    for (var field : fields) {
      var name = field.control().selector().replaceAll("\\[name=|]", "");
      assertThat(request.parameter(name)).as(name).isEqualTo(field.value());
    }
  }

  /** Clicks a button that changes the page. The site hears of it from a second, untimed click. */
  public Trial click(Driver agent) {
    return clickAfter(Trial.IDLE_DELAY, agent);
  }

  /** An agent thinks between its calls, and a background tab stops drawing meanwhile. */
  public Trial clickAfter(Duration rest, Driver agent) {
    agent.visit(site.url("/bench/product.html"), "Add to basket");
    var trial = Trial.after(rest, agent, () -> agent.click(ADD, "In the basket: 1"));
    agent.snapshot("Reserve");
    reserve(agent, "1");
    return trial;
  }

  /** Clicks a button that asks the server, and sees its answer on the page. */
  public Trial fetch(Driver agent) {
    agent.visit(site.url("/bench/product.html"), "Reserve");
    return Trial.of(agent, () -> reserve(agent, "0"));
  }

  private void reserve(Driver agent, String count) {
    var before = site.requests("/reservations").size();
    agent.click(RESERVE, "Reserved for you");
    assertThat(site.requests("/reservations").stream().skip(before).map(Request::body))
        .containsExactly(count);
  }

  /** Takes a contender to a table, for {@link #snapshot}, and returns its address. */
  public String showTable(Driver agent, int rows) {
    var url = site.url("/snapshots/orders.html?rows=" + rows);
    agent.visit(url, "Customer 1");
    return url;
  }

  /** A peer's reply must have the 2,000th row. Baton's must fit its budget, and offer the rest. */
  public Trial snapshot(Driver agent) {
    if (!(agent instanceof Baton)) {
      return Trial.of(agent, () -> agent.snapshot("Order 2000"));
    }
    var trial = Trial.of(agent, () -> agent.snapshot("Customer 1"));
    assertThat(trial.tokens()).isLessThanOrEqualTo(4000);
    assertThat(trial.replies().get(0).text()).containsPattern("of \\d{4,} lines");
    return trial;
  }

  /** The bytes by which a snapshot grows the JavaScript heap of the tab at {@code url}. */
  public long heapOfSnapshot(Baton baton, String url) {
    var chromium = baton.installation().chromium();
    var tab = chromium.tabsAt(url).get(0);
    LongSupplier used =
        () ->
            chromium
                .devTools()
                .send(tab, "Runtime.getHeapUsage", Map.of())
                .path("usedSize")
                .asLong();
    chromium.devTools().send(tab, "HeapProfiler.collectGarbage", Map.of());
    var before = used.getAsLong();
    snapshot(baton);
    return used.getAsLong() - before;
  }

  /** The other works reuse a tab. */
  public Trial open(Baton baton) {
    baton.closePage();
    return Trial.of(baton, () -> baton.visit(orderForm(), "Place order"));
  }

  /** The address of a page of ordinary size. */
  public String orderForm() {
    return site.url("/bench/order.html");
  }
}
