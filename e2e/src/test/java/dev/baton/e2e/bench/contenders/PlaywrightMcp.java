package dev.baton.e2e.bench.contenders;

import dev.baton.e2e.harness.Unchecked;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Microsoft's {@code @playwright/mcp}. */
public final class PlaywrightMcp extends McpContender {
  private static final Pattern SNAPSHOT_FILE = Pattern.compile("\\[Snapshot]\\((.+?)\\)");

  private final Peer peer;

  public static PlaywrightMcp stock() {
    return new PlaywrightMcp(new Peer(), "");
  }

  /** It waits for nothing after an action, and says nothing that it was not asked for. */
  public static PlaywrightMcp tuned() {
    return new PlaywrightMcp(new Peer(), "--timeout-settle 0 --snapshot-mode none --codegen none");
  }

  private PlaywrightMcp(Peer peer, String flags) {
    super(
        peer.serve(
            "playwright-mcp", "--cdp-endpoint " + peer.chromium().devTools().url() + " " + flags),
        "\\[ref=(\\w+)]");
    this.peer = peer;
  }

  @Override
  public void visit(String url, String expected) {
    seeAfter(call("browser_navigate", Map.of("url", url)), expected);
  }

  @Override
  public void submit(List<Field> fields, Control button, String expected) {
    var target = refOf(button);
    call("browser_fill_form", Map.of("fields", fields.stream().map(this::named).toList()));
    seeAfter(call("browser_click", Map.of("target", target)), expected);
  }

  private Map<String, String> named(Field field) {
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
    seeAfter(call("browser_click", Map.of("target", refOf(control))), expected);
  }

  @Override
  public void snapshot(String expected) {
    look();
    see(expected);
  }

  private void seeAfter(Told action, String expected) {
    lookAfter(action);
    see(expected, () -> lookAfter(call("browser_wait_for", Map.of("text", expected))));
  }

  /** An action's snapshot is a file. Reading that is a call too, and quicker than asking anew. */
  private void lookAfter(Told action) {
    var link = SNAPSHOT_FILE.matcher(action.text());
    if (link.find()) {
      var snapshot = Unchecked.get(() -> Files.readString(peer.folder().resolve(link.group(1))));
      read(new Told("(reads the file)", snapshot, null));
    } else {
      look();
    }
  }

  private void look() {
    call("browser_snapshot", Map.of());
  }

  @Override
  public void close() {
    super.close();
    peer.close();
  }
}
