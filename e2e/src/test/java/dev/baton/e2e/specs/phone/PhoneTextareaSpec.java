package dev.baton.e2e.specs.phone;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.baton.e2e.harness.Fingers.Point;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Wait;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The person edits the middle of a long text, in a textarea with a wiki editor's habits. */
@OwnEnvironment(phone = true)
class PhoneTextareaSpec extends PhoneSpec {
  private static final String TEXT =
      IntStream.range(0, 1000)
          .mapToObj(step -> "Step %03d: check the pump and write down its pressure".formatted(step))
          .collect(Collectors.joining("\n"));
  private static final String TAPPED_LINE = "Step 502: check the pump and write down its pressure";

  /** The page's lines are 20 px high, and its middle shows the tapped line. Enter adds a bullet. */
  private static final String EDITOR =
      """
      <textarea id=area aria-label=Text wrap=off
        style="font: 8px/20px monospace; width: 340px; height: 100px; padding: 0; border: 0"
        oninput="record('edits', event.data?.length ?? 0)"
        onkeydown="if (event.key === 'Enter') { event.preventDefault(); insert('\\n* ') }">%s</textarea>
      <script>
        area.scrollTop = 500 * 20;
        const insert = (text) => area.setRangeText(text, area.selectionStart, area.selectionEnd, 'end');
        const bold = () => insert(`**${area.value.slice(area.selectionStart, area.selectionEnd)}**`);
      </script>"""
              .formatted(TEXT)
          + patch(CYAN, "bold()")
          + patch(MAGENTA, "record('text', area.value)");

  private Locator area;

  @BeforeEach
  void tapAfterTheEndOfALine() {
    openOnPhone(EDITOR);
    area = phone.field("Text");
    assertThat(area).hasValue(TEXT);
    var box = area.boundingBox();
    phone.fingers().tap(new Point(box.x + box.width - 30, box.y + box.height / 2));
    var endOfLine = TEXT.indexOf(TAPPED_LINE) + TAPPED_LINE.length();
    Wait.eventually(
        () -> assertThat(area.evaluate("area => area.selectionEnd")).isEqualTo(endOfLine));
  }

  private void assertTheLineBecomes(String line) {
    var text = TEXT.replace(TAPPED_LINE, line);
    assertThat(area).hasValue(text);
    phone.tap(MAGENTA);
    awaitRecorded(site, "text", text);
  }

  @Test
  void typingGoesWhereThePersonTappedKeyByKeyAlsoAfterThePageAddsText() {
    var keyboard = phone.tab().keyboard();

    keyboard.type(" twicx");
    keyboard.press("Backspace");
    keyboard.type("e\nat noon");
    assertThat(area).hasValue(TEXT.replace(TAPPED_LINE, TAPPED_LINE + " twice\n* at noon"));
    keyboard.type("!");

    assertTheLineBecomes(TAPPED_LINE + " twice\n* at noon!");
    assertThat(site.recorded("edits")).containsOnly("0", "1");
  }

  @Test
  void thePagesToolbarActsOnWhatThePersonSelected() {
    "pressure".chars().forEach(letter -> phone.tab().keyboard().press("Shift+ArrowLeft"));

    phone.tap(CYAN);

    assertTheLineBecomes(TAPPED_LINE.replace("pressure", "**pressure**"));
  }
}
