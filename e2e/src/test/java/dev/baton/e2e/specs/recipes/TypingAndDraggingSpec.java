package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Recipes that type at a caret, repeat a key or drag. */
class TypingAndDraggingSpec extends ShopSpec {
  private static final String EDITOR =
      """
      <textarea id=t aria-label=Settings>port = 8071
      host = alpha</textarea><button onclick="used(t.value)">Check</button>""";
  private static final String BOARD =
      """
      <style>.column { float: left; width: 150px; height: 200px }</style>
      <main ondragstart="card = event.target" ondragover="return false"
        ondrop="const column = event.target.closest('.column'); column.append(card);
          used(card.textContent + ' in ' + column.firstChild.textContent)">
      <div class=column><h2>Open</h2><p draggable=true>Prune</p><p draggable=true>Graft</p></div>
      <div class=column><h2>Waiting</h2></div><div class=column><h2>Finished</h2></div></main>""";
  private static final String SKETCH =
      """
      <body style="margin:0"><p style="margin:0;height:%dpx">Sketch</p>
      <canvas width=%d height=200 onpointerdown="from = [event.offsetX, event.offsetY]"
        onpointerup="used([...from, event.offsetX, event.offsetY])"></canvas>""";

  /** Allows the run's irreversible steps, from the first that asks. */
  private Reply runAllowed(String id, Map<String, String> inputs, String instruction) {
    var stopped = run(id, inputs);
    var tab = takeOver(stopped);
    person.banner(tab).frame().getByText(instruction).waitFor();
    person.banner(tab).tick("let this recipe run unattended");
    handBack(tab, stopped);
    return run(id, inputs);
  }

  @Test
  void theStepsOfOneActAreLearnedWithTheirTextsAsParameters() {
    var page = open(EDITOR);
    page.call(
        "browser_act",
        "steps",
        List.of(
            Map.of("action", "type", "ref", "#t", "replace", "8071", "text", "9443"),
            Map.of("action", "type", "at", "end", "text", "\nloquat"),
            Map.of("action", "press_key", "key", "ArrowLeft", "count", 3),
            Map.of("action", "press_key", "key", "q", "count", 2),
            Map.of("action", "click", "ref", "text=Check")));
    var saved =
        page.call(
            "save_recipe",
            "task",
            "change 8071 to 9443 and add loquat",
            "parameters",
            Map.of("old", "8071", "new", "9443", "line", "loquat", "mark", "qq"));
    var id = saved.string("recipe_id");

    assertCompleted(
        run(id, Map.of("old", "alpha", "new", "beta", "line", "a\nquince", "mark", "-")));
    var absent = run(id, Map.of("old", "gamma", "new", "beta", "line", "sloe", "mark", "-"));

    assertThat(usage.all())
        .containsExactly(
            "port = 9443\nhost = alpha\nloqqquat", "port = 8071\nhost = beta\na\nqui-nce");
    assertThat(absent.string("state")).isEqualTo("failed");
    assertThat(recipes.pick(id).text()).contains("replace={old}", "at=end", "count=3");
    assertThat(relay.filesContaining("loquat")).isEmpty();
  }

  @Test
  void typingByHandAsTheRecipeSaysIsSeenAsASuccess() {
    var page = open(EDITOR);
    page.call("browser_type", "ref", "#t", "at", "start", "text", "loquat\n");
    var envelope = recipes.pick(recipes.save(page, "put loquat first"));

    var step = envelope.field("ui_procedure").path("steps").get(1);
    open(EDITOR)
        .call(
            "browser_type",
            "ref",
            step.path("locator").asText(),
            "at",
            step.path("at").asText(),
            "text",
            step.path("value").asText().replace("{settings}", "sloe"));

    assertThat(recipes.report(envelope, true).string("seen")).isEqualTo("success");
  }

  @ParameterizedTest
  @CsvSource({
    "code-editors.html?lines=400, .cm-editor, six",
    "monaco.html?lines=400, #monaco-box, monaco"
  })
  void aLineIsAddedInARealEditor(String path, String editor, String name) {
    var page = agent.open(site.url("/widgets/" + path));
    page.call("browser_type", "ref", editor, "at", "end", "text", "\nplant(loquat);");
    page.click("text=Save " + name);
    var saved =
        page.call(
            "save_recipe", "task", "add a line", "parameters", Map.of("line", "plant(loquat);"));

    assertCompleted(
        runAllowed(saved.string("recipe_id"), Map.of("line", "fell(ash);"), "Press button"));

    var texts = site.recorded(name);
    assertThat(texts)
        .containsExactly(texts.get(0), texts.get(0).replace("plant(loquat", "fell(ash"));
  }

  @Test
  void aTerminalCommandThatWritesWaitsForThePerson() {
    var page = agent.open(site.url("/widgets/terminal.html"));
    page.call("browser_type", "ref", "#terminal", "text", "water loquat\n");
    var saved =
        page.call(
            "save_recipe",
            "task",
            "run a command",
            "parameters",
            Map.of("command", "water loquat"));

    var run = runAllowed(saved.string("recipe_id"), Map.of("command", "ls -l"), "type “ls -l⏎”");

    assertCompleted(run);
    assertThat(site.recorded("command")).containsExactly("water loquat", "ls -l");
  }

  @Test
  void aValueAddsNoEnterToWhatACanvasIsSent() {
    var page = open("<canvas></canvas><script>onkeydown = ({ key }) => used(key)</script>");
    page.call("browser_type", "ref", "canvas", "text", "ab");
    var id = recipes.save(page, "write on the canvas");

    assertCompleted(run(id, Map.of("text", "c")));
    var refused = run(id, Map.of("text", "d\n"));

    assertThat(refused.string("reason")).contains("line break");
    assertThat(usage.all()).containsExactly("a", "b", "c");
  }

  @Test
  void theTaskPicksTheCardAndItsColumn() {
    var page = open(BOARD);
    page.call("browser_drag", "ref", "text=Prune", "to", ".column:last-child");
    var id = recipes.save(page, "move Prune to Finished");

    assertCompleted(run(id, Map.of("item", "Graft", "destination", "Waiting")));
    var absent = run(id, Map.of("item", "Graft", "destination", "Lost"));

    assertThat(usage.all()).containsExactly("Prune in Finished", "Graft in Waiting");
    assertThat(absent.string("state")).isEqualTo("failed");
  }

  @Test
  void theTaskPicksAnItemThatIsOnlyText() {
    var page =
        open(
            """
            <main ondragstart="card = event.target" ondragover="return false"
              ondrop="bin.append(card); used(card.textContent)">
            <ul id=jobs><li draggable=true>Prune<li draggable=true>Graft</ul>
            <div id=bin style="height:80px"></div></main>""");
    page.call("browser_drag", "ref", "text=Prune", "to", "#bin");

    assertCompleted(run(recipes.save(page, "drop Prune"), Map.of("item", "Graft")));

    assertThat(usage.all()).containsExactly("Prune", "Graft");
  }

  @Test
  void aCardThatNoLocatorFindsByItsTitleIsNoParameter() {
    var page =
        open(
            """
            <ul ondragstart="card = event.target" ondragover="return false"
              ondrop="event.target.closest('li').after(card); used(textContent)"
              ><li draggable=true>Prune <b>3</b><li draggable=true>Graft <b>4</b></ul>""");
    page.call("browser_drag", "ref", "li:first-child", "to", "li:last-child");

    assertCompleted(run(recipes.save(page, "put Prune after Graft"), Map.of()));

    assertThat(usage.all()).containsExactly("Graft 4Prune 3", "Graft 4Prune 3");
  }

  @Test
  void aDragThatNoLongerMovesAnythingFails() {
    var knob = "<p id=knob style='width:50px;user-select:none'>Knob</p>";
    var page = open(knob + "<script>onpointerup = () => knob.style.marginLeft = '40px'</script>");
    page.call("browser_drag", "ref", "#knob", "dx", 40);
    var id = recipes.save(page, "turn it up");
    assertCompleted(run(id, Map.of()));

    open(knob);

    assertThat(run(id, Map.of()).string("reason")).contains("moved nothing");
  }

  @Test
  void pixelsFollowTheirElementUnlessItsSizeHasChanged() {
    var page = agent.open(site.page("/sketch", UsageLog.SCRIPT + SKETCH.formatted(20, 400)));
    page.call("browser_drag", "x", 10, "y", 30, "to_x", 300, "to_y", 150);
    var saved = page.call("save_recipe", "task", "draw the line");

    site.page("/sketch", UsageLog.SCRIPT + SKETCH.formatted(2000, 400));
    assertCompleted(run(saved.string("recipe_id"), Map.of()));
    site.page("/sketch", UsageLog.SCRIPT + SKETCH.formatted(20, 500));
    var resized = run(saved.string("recipe_id"), Map.of());

    assertThat(usage.all()).containsExactly("10,10,300,130", "10,10,300,130");
    assertThat(saved.text()).contains("same pixels");
    assertThat(resized.string("reason")).contains("500×200");
  }

  @Test
  void twoNodesArePlacedAndWiredInAFlowEditor() {
    var page = agent.open(site.url("/widgets/flow.html"));
    page.call("browser_drag", "ref", "#Trigger", "to_x", 100, "to_y", 80);
    page.call("browser_drag", "ref", "#Mail", "to_x", 200, "to_y", 250);
    page.call(
        "browser_drag", "ref", "[data-nodeid=Trigger].source", "to", "[data-nodeid=Mail].target");

    assertCompleted(runAllowed(recipes.save(page, "build the flow"), Map.of(), "drag"));

    assertThat(site.recorded("placed"))
        .containsExactly("Trigger 100,80", "Mail 200,250", "Trigger 100,80", "Mail 200,250");
    assertThat(site.recorded("wired")).containsExactly("Trigger Mail", "Trigger Mail");
  }
}
