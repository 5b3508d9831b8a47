package dev.baton.e2e.bench.drivers;

import dev.baton.e2e.harness.Unchecked;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Microsoft's {@code @playwright/mcp}. */
public final class PlaywrightMcp extends McpDriver {
  private static final Pattern SNAPSHOT_FILE = Pattern.compile("\\[Snapshot]\\((.+?)\\)");

  private final ThirdPartyServer server;

  public static PlaywrightMcp stock() {
    return new PlaywrightMcp(new ThirdPartyServer(), "");
  }

  /** Configured for speed: no wait after an action, and no snapshot or code in its replies. */
  public static PlaywrightMcp tuned() {
    return new PlaywrightMcp(
        new ThirdPartyServer(), "--timeout-settle 0 --snapshot-mode none --codegen none");
  }

  private PlaywrightMcp(ThirdPartyServer server, String flags) {
    super(
        server.serve(
            "playwright-mcp", "--cdp-endpoint " + server.chromium().devTools().url() + " " + flags),
        "\\[ref=(\\w+)]");
    this.server = server;
  }

  @Override
  public void visit(String url, String expected) {
    expectTextAfter(call("browser_navigate", Map.of("url", url)), expected);
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    var target = refOf(button);
    call("browser_fill_form", Map.of("fields", fields.stream().map(this::toArgument).toList()));
    expectTextAfter(call("browser_click", Map.of("target", target)), expected);
  }

  /** Reads no snapshot between the fields. */
  @Override
  public void submitStepByStep(List<Field> fields, Control button, String expected) {
    var buttonRef = refOf(button);
    var refs = fields.stream().map(field -> refOf(field.control())).toList().iterator();
    for (var field : fields) {
      var ref = refs.next();
      switch (field.control().role()) {
        case "textbox" -> call("browser_type", Map.of("target", ref, "text", field.value()));
        case "combobox" ->
            call("browser_select_option", Map.of("target", ref, "values", List.of(field.value())));
        default -> call("browser_click", Map.of("target", ref));
      }
    }
    expectTextAfter(call("browser_click", Map.of("target", buttonRef)), expected);
  }

  private Map<String, String> toArgument(Field field) {
    var control = field.control();
    return Map.of(
        "target",
        refOf(control),
        "name",
        control.name(),
        "type",
        control.role(),
        "value",
        field.value());
  }

  @Override
  public void click(Control control, String expected) {
    expectTextAfter(call("browser_click", Map.of("target", refOf(control))), expected);
  }

  @Override
  public void snapshot(String expected) {
    takeSnapshot();
    expectText(expected);
  }

  private void expectTextAfter(ToolReply action, String expected) {
    readSnapshotOf(action);
    expectText(expected, () -> readSnapshotOf(call("browser_wait_for", Map.of("text", expected))));
  }

  /**
   * Playwright MCP writes an action's snapshot to a file. Reading the file counts as a call, and is
   * faster than requesting a new snapshot.
   */
  private void readSnapshotOf(ToolReply action) {
    var link = SNAPSHOT_FILE.matcher(action.text());
    if (link.find()) {
      var snapshot = Unchecked.get(() -> Files.readString(server.folder().resolve(link.group(1))));
      recordReply(new ToolReply("(reads the file)", snapshot, null));
    } else {
      takeSnapshot();
    }
  }

  private void takeSnapshot() {
    call("browser_snapshot", Map.of());
  }

  @Override
  public void close() {
    super.close();
    server.close();
  }
}
