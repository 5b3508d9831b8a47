package dev.baton.e2e.bench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.bench.drivers.Baton;
import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.Driver.Control;
import dev.baton.e2e.bench.drivers.Driver.Field;
import dev.baton.e2e.bench.drivers.Driver.Form;
import dev.baton.e2e.harness.Request;
import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.Site;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The workloads on the pages of {@code e2e/sites/bench}. Each is checked against the requests that
 * the site received.
 */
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
  private static final List<Form> FORMS =
      List.of(
          new Form(CREDENTIALS, button("Sign in"), "Place order"),
          new Form(ORDER, button("Place order"), "Your order is on its way"));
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
  public Trial task(Driver driver) {
    return order(
        driver,
        () -> FORMS.forEach(form -> driver.submit(form.fields(), form.button(), form.expected())));
  }

  /** As {@link #task}, with a call for each field and button. */
  public Trial taskStepByStep(Driver driver) {
    return order(
        driver,
        () ->
            FORMS.forEach(
                form -> driver.submitStepByStep(form.fields(), form.button(), form.expected())));
  }

  /** The steps of {@link #taskStepByStep} in one call. */
  public Trial taskAsOneAct(Baton baton) {
    return order(baton, () -> baton.submitAsOneAct(FORMS));
  }

  private Trial order(Driver driver, Runnable sendForms) {
    var before = site.requests("/orders").size();
    var trial =
        Trial.of(
            driver,
            () -> {
              driver.visit(site.url("/bench/sign-in.html"), "Password");
              sendForms.run();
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

  /**
   * Clicks a button that changes the page. A second, untimed click reports the change to the site.
   */
  public Trial click(Driver driver) {
    return clickAfter(Trial.IDLE_DELAY, driver);
  }

  /**
   * Clicks after a delay, as when an agent thinks between calls and its background tab stops
   * drawing.
   */
  public Trial clickAfter(Duration delay, Driver driver) {
    driver.visit(site.url("/bench/product.html"), "Add to basket");
    var trial = Trial.after(delay, driver, () -> driver.click(ADD, "In the basket: 1"));
    driver.snapshot("Reserve");
    reserve(driver, "1");
    return trial;
  }

  /** Clicks a button that asks the server, and sees its answer on the page. */
  public Trial fetch(Driver driver) {
    driver.visit(site.url("/bench/product.html"), "Reserve");
    return Trial.of(driver, () -> reserve(driver, "0"));
  }

  private void reserve(Driver driver, String count) {
    var before = site.requests("/reservations").size();
    driver.click(RESERVE, "Reserved for you");
    assertThat(site.requests("/reservations").stream().skip(before).map(Request::body))
        .containsExactly(count);
  }

  /** Navigates a driver to a table, for {@link #snapshot}, and returns the URL. */
  public String showTable(Driver driver, int rows) {
    var url = site.url("/snapshots/orders.html?rows=" + rows);
    driver.visit(url, "Customer 1");
    return url;
  }

  /**
   * Takes a snapshot of the table. Another tool's reply must have the 2,000th row. Baton's must fit
   * its token budget and say that there is more.
   */
  public Trial snapshot(Driver driver) {
    if (!(driver instanceof Baton)) {
      return Trial.of(driver, () -> driver.snapshot("Order 2000"));
    }
    var trial = Trial.of(driver, () -> driver.snapshot("Customer 1"));
    assertThat(trial.tokens()).isLessThanOrEqualTo(4000);
    assertThat(trial.replies().get(0).text()).containsPattern("of about \\d{4,} lines");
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

  /** Opens a page in a new tab. The other workloads reuse a tab. */
  public Trial open(Baton baton) {
    baton.closePage();
    return Trial.of(baton, () -> baton.visit(orderForm(), "Place order"));
  }

  /** The address of a page of ordinary size. */
  public String orderForm() {
    return site.url("/bench/order.html");
  }
}
