package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Relay;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Baton over HTTP, working in a background tab. */
public final class Baton extends McpDriver {
  private final Installation installation;
  private @Nullable String pageId;

  public static Baton local() {
    return new Baton(Installation.start(Relay.asShipped("--no-crawl")));
  }

  /** Baton with this much added latency between the relay and the browser. */
  public static Baton withLatency(Duration roundTrip) {
    var proxy = new LatencyProxy(new LatencyProxy.Link(roundTrip, Double.POSITIVE_INFINITY));
    var relay = Relay.asShipped("--no-crawl", "--public-url", "http://127.0.0.1:" + proxy.port());
    proxy.forwardTo(relay.port());
    return new Baton(Installation.start(relay));
  }

  private Baton(Installation installation) {
    super(
        HttpClientStreamableHttpTransport.builder(installation.relay().url())
            .requestBuilder(
                HttpRequest.newBuilder().header("Authorization", "Bearer " + installation.token()))
            .build(),
        "\\[ref=(\\w+)]");
    this.installation = installation;
  }

  public Installation installation() {
    return installation;
  }

  /** Calls a tool, and returns a field of its reply. */
  public String fieldOf(String field, String tool, Map<String, ?> arguments) {
    var fields = Objects.requireNonNull(call(tool, arguments).structured());
    return Json.of(fields).required(field).asText();
  }

  @Override
  public void visit(String url, String expected) {
    if (pageId == null) {
      pageId = fieldOf("page_id", "browser_open", Map.of("url", url));
    } else {
      onPage("browser_navigate", Map.of("url", url));
    }
    await(expected);
  }

  /** Closes its page, so that the next visit opens another. A page stays with its first site. */
  public void closePage() {
    if (pageId != null) {
      onPage("browser_close", Map.of());
      pageId = null;
    }
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    var named =
        fields.stream().map(field -> Map.of("ref", refOf(field.control()), "value", field.value()));
    onPage("browser_fill_form", Map.of("fields", named.toList(), "submit", true));
    await(expected);
  }

  @Override
  public void submitStepByStep(List<Field> fields, Control button, String expected) {
    var buttonRef = refOf(button);
    var fills =
        fields.stream().map(field -> Map.of("ref", refOf(field.control()), "value", field.value()));
    fills.toList().forEach(fill -> onPage("browser_fill", fill));
    onPage("browser_click", Map.of("ref", buttonRef));
    await(expected);
  }

  /**
   * Sends the forms in one call, with a step for each field and button. It names them by CSS, since
   * only the first form has refs yet.
   */
  public void submitAsOneAct(List<Form> forms) {
    var steps = new ArrayList<Map<String, String>>();
    for (var form : forms) {
      for (var field : form.fields()) {
        var selector = field.control().selector();
        steps.add(Map.of("action", "fill", "ref", selector, "value", field.value()));
      }
      steps.add(Map.of("action", "click", "ref", form.button().selector()));
    }
    onPage("browser_act", Map.of("steps", steps));
    await(forms.get(forms.size() - 1).expected());
  }

  @Override
  public void click(Control control, String expected) {
    onPage("browser_click", Map.of("ref", refOf(control)));
    await(expected);
  }

  @Override
  public void snapshot(String expected) {
    onPage("browser_snapshot", Map.of());
    expectText(expected);
  }

  private void await(String expected) {
    expectText(expected, () -> onPage("browser_wait_for", Map.of("text", expected)));
  }

  public void onPage(String tool, Map<String, ?> arguments) {
    var all = new HashMap<String, Object>(arguments);
    all.put("page_id", Objects.requireNonNull(pageId));
    call(tool, all);
  }

  @Override
  public void close() {
    super.close();
    installation.close();
  }
}
