package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real code editors, which draw only the lines in view, and indent and close what is typed. */
class CodeEditorSpec extends Spec {
  private String saved(AgentPage page, String name) {
    page.click("text=Save " + name);
    var texts = site.recorded(name);
    return texts.get(texts.size() - 1);
  }

  @Test
  void aClickOnAnEditorPutsTheCaretInItsText() {
    var page = agent.open(site.url("/widgets/code-editors.html?lines=400"));

    page.click(".cm-editor");
    page.call("browser_press_key", "key", "Control+Home");
    page.call("browser_press_key", "key", "Z");

    assertThat(saved(page, "six")).startsWith("Z");
  }

  @ParameterizedTest
  @CsvSource({
    "code-editors.html?lines=400, .CodeMirror, five, true",
    "code-editors.html?lines=400, .cm-editor, six, true",
    "code-editors.html?lines=400, #ace, ace, true",
    "monaco.html?lines=400&global&textarea, .monaco-editor[data-uri], monaco, true",
    "monaco.html?lines=400, .monaco-editor[data-uri], monaco, false"
  })
  void anEditorIsReadWholeOrMarkedAndIsFilledExactly(
      String path, String editor, String name, boolean exposesItsText) {
    var page = agent.open(site.url("/widgets/" + path));
    var unbalanced = "if (a) {\n\tb(\"Zoë\",  [\n\n      1,\n".repeat(30) + "  }  ";

    var markdown = page.call("browser_read", "ref", editor).string("markdown");
    var snapshot = page.call("browser_snapshot", "ref", editor).snapshot();
    if (exposesItsText) {
      assertThat(markdown).contains("\n" + saved(page, name) + "\n").doesNotContain("partial");
      assertThat(snapshot)
          .contains("\\n  const text = \"line  2\";", "399]")
          .doesNotContain("partial");
    } else {
      assertThat(List.of(markdown, snapshot))
          .allSatisfy(output -> assertThat(output).contains("drawn lines", "replaces the whole"));
    }

    for (var text : List.of(unbalanced, "  f({'", "")) {
      assertThat(page.fill(editor, text).toString()).doesNotContain("could be checked");
      assertThat(saved(page, name)).isEqualTo(text);
    }
  }
}
