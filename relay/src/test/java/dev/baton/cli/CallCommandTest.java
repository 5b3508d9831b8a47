package dev.baton.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Json;
import dev.baton.fixture.TestRelay;
import dev.baton.protocol.Act;
import dev.baton.protocol.PageCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallCommandTest extends TestRelay {
  private RunningRelay.Output callAs(String token, String url, String... words) {
    return RunningRelay.run(
        Map.of("BATON_TOKEN", token),
        relay.clock,
        Stream.concat(Stream.of("call", "--url", url), Stream.of(words)).toArray(String[]::new));
  }

  private RunningRelay.Output call(String... words) {
    return callAs(agent.token(), relay.url(), words);
  }

  @Test
  void withoutAToolNameItListsToolsAndArguments() {
    assertThat(call().out())
        .contains("browser_open\n  Open a URL", "url (string, required)")
        .contains("button (left|right|middle)", "fields (list of object, required)\n      ref (");
    assertThat(Json.parse(call("--json").out()).get(0).has("inputSchema")).isTrue();
  }

  @Test
  void valuesTakeTheTypesOfTheSchema() {
    String page =
        "page_id="
            + Json.parse(call("browser_open", "url=" + SITE, "--json").out())
                .get("page_id")
                .asText();
    List<String> texts = List.of("007", "true", "1.50", "null", "[1]", "", "a=b Größe 世界 🎉");

    texts.forEach(text -> call("browser_fill", page, "ref=e1", "value=" + text));
    call("browser_fill", page, "ref=e1", "values=a,b", "values=[\"c\"]", "submit=true");
    call("browser_fill_form", page, "--args", "{\"fields\":[{\"ref\":\"e2\",\"value\":\"d\"}]}");
    var click = call("browser_click", page, "ref=e1", "count=2", "modifiers=shift,alt");

    List<PageCommand.Fill> fills = browser.commands(PageCommand.Fill.class);
    assertThat(fills)
        .flatMap(fill -> fill.fields().get(0).values())
        .containsExactly(
            Stream.concat(texts.stream(), Stream.of("a,b", "c", "d")).toArray(String[]::new));
    assertThat(fills.get(texts.size()).submit()).isTrue();
    assertThat(browser.commands(PageCommand.Click.class))
        .singleElement()
        .matches(sent -> sent.count() == 2 && sent.modifiers().size() == 2);
    assertThat(click.code()).isZero();
    assertThat(click.out()).contains("title: Title", "[ref=e1]");
  }

  @Test
  void stepsAreOneListOrOneWordEach() {
    String page = "page_id=" + agent.open(SITE);
    String click = "{\"action\":\"click\",\"ref\":\"e1\"}";

    call("browser_act", page, "steps=[" + click + "," + click + "]");
    call("browser_act", page, "steps=" + click, "steps=" + click, "steps=" + click);

    assertThat(browser.commands(Act.class)).map(act -> act.steps().size()).containsExactly(2, 3);
  }

  @Test
  void withoutAnAddressItCallsTheRelayOfTheDataFolder() throws IOException {
    var environment = Map.of("BATON_TOKEN", agent.token(), "BATON_DATA", relay.data.toString());
    Path copy = relay.data.resolve("baton.db.url");
    relay.close();
    assertThat(copy).doesNotExist();
    relay.start();
    assertThat(copy).hasContent(relay.url());

    assertThat(RunningRelay.run(environment, relay.clock, "call").code()).isZero();
    Files.delete(copy);
    assertThat(RunningRelay.run(environment, relay.clock, "call").code()).isZero();
  }

  @Test
  void aScreenshotIsSavedToAFile(@TempDir Path folder) throws IOException {
    String page = "page_id=" + agent.open(SITE);
    Path named = folder.resolve("page.png");

    String text = call("browser_take_screenshot", page, "--out", named.toString()).out();
    String json = call("browser_take_screenshot", page, "--json").out();

    assertThat(text).startsWith("file: " + named);
    Path temporary = Path.of(Json.parse(json).get("file").asText());
    assertThat(temporary).hasExtension("png").hasSize(3).hasSameBinaryContentAs(named);
    Files.delete(temporary);
  }

  @Test
  void everyFailureExitsWithOneAndSaysWhy() {
    assertFails(call("browser_click", "page_id=p_none", "ref=e1"), "error: page_not_found");
    assertFails(call("browser_click", "--json"), "\"code\":\"invalid_argument\"");
    assertFails(call("click"), "Did you mean browser_click?");
    assertFails(call("browser_fill", "value=my", "hunter2"), "Word 2");
    assertFails(call("browser_fill", "ref=e1", "ref=e2"), "Give ref once");
    assertFails(call("browser_fill", "--args", "{hunter2"), "one JSON object");
    assertFails(call("browser_fill_form", "fields=[{hunter2"), "not valid JSON");
    assertFails(callAs("bt_hunter2", relay.url(), "browser_pages"), "wrong or revoked");
    assertFails(callAs("", relay.url()), "BATON_TOKEN is not set");

    String url = relay.url();
    relay.close();
    assertFails(callAs(agent.token(), url, "browser_pages"), "baton serve");
    assertFails(callAs(agent.token(), url, "browser_pages"), "give --url or set BATON_URL");
    relay.start();
  }

  private static void assertFails(RunningRelay.Output output, String words) {
    assertThat(output.code()).isEqualTo(1);
    assertThat(output.out() + output.err()).contains(words).doesNotContain("hunter2");
  }
}
