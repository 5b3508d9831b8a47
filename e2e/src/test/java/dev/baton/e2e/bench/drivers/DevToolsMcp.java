package dev.baton.e2e.bench.drivers;

import java.util.List;
import java.util.Map;

/** Google's {@code chrome-devtools-mcp}. An action's reply is asked to include the snapshot. */
public final class DevToolsMcp extends McpDriver {
  private static final String FLAGS =
      "--no-usage-statistics --no-performance-crux --no-page-id-routing --browser-url ";

  private final ThirdPartyServer server;

  public DevToolsMcp() {
    this(new ThirdPartyServer());
  }

  private DevToolsMcp(ThirdPartyServer server) {
    super(
        server.serve("chrome-devtools-mcp", FLAGS + server.chromium().devTools().url()),
        "uid=(\\S+)");
    this.server = server;
  }

  @Override
  public void visit(String url, String expected) {
    call("navigate_page", Map.of("url", url));
    call("take_snapshot", Map.of());
    await(expected);
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    var uid = refOf(button);
    var elements =
        fields.stream().map(field -> Map.of("uid", refOf(field.control()), "value", field.value()));
    call("fill_form", Map.of("elements", elements.toList()));
    press(uid, expected);
  }

  @Override
  public void click(Control control, String expected) {
    press(refOf(control), expected);
  }

  @Override
  public void snapshot(String expected) {
    call("take_snapshot", Map.of());
    expectText(expected);
  }

  private void press(String uid, String expected) {
    call("click", Map.of("uid", uid, "includeSnapshot", true));
    await(expected);
  }

  private void await(String expected) {
    expectText(expected, () -> call("wait_for", Map.of("text", List.of(expected))));
  }

  @Override
  public void close() {
    super.close();
    server.close();
  }
}
