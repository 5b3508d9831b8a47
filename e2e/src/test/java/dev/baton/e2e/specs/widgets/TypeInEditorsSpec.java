package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Typing into real code editors, rich-text editors and a terminal. */
class TypeInEditorsSpec extends Spec {
  private String last(String name) {
    var texts = site.recorded(name);
    return texts.get(texts.size() - 1).replace("\r\n", "\n");
  }

  private String saved(AgentPage page, String name) {
    page.click("text=Save " + name);
    return last(name);
  }

  private static void type(AgentPage page, Object... arguments) {
    assertThat(page.call("browser_type", arguments).snapshot())
        .doesNotContain("read back", "not checked", "exactly as given");
  }

  @ParameterizedTest
  @CsvSource({
    "code-editors.html?lines=400, .CodeMirror, five",
    "code-editors.html?lines=400, .cm-editor, six",
    "code-editors.html?lines=400, #ace, ace",
    "monaco.html?lines=400&global&crlf, #monaco-box, monaco",
    "monaco.html?lines=400, #monaco-box, monaco",
    "monaco.html?lines=400&textarea&wrap&crlf, #monaco-box, monaco"
  })
  void aLongFileIsEditedInPlaceAndTheRestIsUnchanged(String path, String editor, String name) {
    var page = agent.open(site.url("/widgets/" + path));
    var source = saved(page, name);
    var added = "\n  if (Zoë) { cons(\"🙂\", [";

    type(page, "ref", editor, "at", "end", "text", added);
    type(page, "at", "start", "text", "// first\n");
    type(page, "replace", "\"line  202\";", "text", "f({\n\t'x");
    type(page, "text", "y'");
    type(page, "replace", "function step301() {\n", "text", "");
    var several = page.attempt("browser_type", "replace", "const text", "text", "x");

    assertThat(several.errorMessage()).contains("100 times");
    assertThat(saved(page, name))
        .isEqualTo(
            "// first\n"
                + source
                    .replace("\"line  202\";", "f({\n\t'xy'")
                    .replace("function step301() {\n", "")
                + added);
  }

  @ParameterizedTest
  @CsvSource({".ProseMirror, story", ".ql-editor, letter"})
  void aRichEditorKeepsItsOtherText(String editor, String name) {
    var page = agent.open(site.url("/widgets/editors.html"));

    type(page, "ref", editor, "at", "start", "text", "An ");
    type(page, "at", "end", "text", "\nSecond 🙂 line\nThird");
    type(page, "replace", "Old", "text", "öld");
    type(page, "text", "er  \"one\"");
    type(page, "replace", " 🙂 line", "text", "");

    assertThat(last(name)).isEqualTo("An ölder  \"one\" " + name + "\nSecond\nThird");
  }

  @Test
  void aTerminalGetsKeysAndEnterForALineBreak() {
    var page = agent.open(site.url("/widgets/terminal.html"));
    var command = "echo \"Zoë 🙂\" | grep -c 'A B' > ~/out_1.txt";

    var reply = page.call("browser_type", "ref", ".xterm-screen", "text", command + "\nlsxyz");
    page.call("browser_press_key", "key", "Backspace", "count", 3);
    page.call("browser_type", "text", " -L\n");
    var placed = page.attempt("browser_type", "ref", "#terminal", "replace", "ls", "text", "x");

    assertThat(site.recorded("command")).containsExactly(command, "ls -L");
    assertThat(reply.snapshot()).contains("cannot be read back");
    assertThat(placed.errorCode()).isEqualTo("not_actionable");
  }
}
