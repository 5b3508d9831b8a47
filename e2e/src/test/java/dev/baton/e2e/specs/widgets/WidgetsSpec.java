package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * One fill sets each widget of real UI libraries, checked against the value that the application
 * recorded.
 */
class WidgetsSpec extends Spec {
  private AgentPage open(String name) {
    return agent.open(site.url("/widgets/" + name + ".html"));
  }

  /** Fills the control that the snapshot shows under a label, as an agent would. */
  private void assertFills(
      AgentPage page, String node, String value, String name, String recorded) {
    page.fill(page.ref(node), value);
    assertThat(site.recorded(name)).as(node).last().isEqualTo(recorded);
  }

  private void assertPicks(
      AgentPage page, String node, List<String> values, String name, String recorded) {
    page.call("browser_fill", "ref", page.ref(node), "values", values);
    assertThat(site.recorded(name)).as(node).last().isEqualTo(recorded);
  }

  private static String refusal(AgentPage page, String node, String value) {
    var reply = page.attempt("browser_fill", "ref", page.ref(node), "value", value);
    assertThat(reply.errorCode()).as(node).isEqualTo("value_not_set");
    return reply.errorMessage();
  }

  @Test
  void fillsReactControlledInputs() {
    var page = open("react");
    assertFills(page, "textbox \"Name\"", "Zoë 山田 🎉", "name", "Zoë 山田 🎉");
    assertFills(page, "textbox \"Name\"", "", "name", "");
    assertFills(page, "textbox \"Notes\"", "One\nTwo", "notes", "One\nTwo");
    assertFills(page, "combobox \"Size\"", "Large", "size", "l");
    assertFills(page, "checkbox \"Gift\"", "true", "gift", "true");
    assertFills(page, "\"Day\"", "2031-03-04", "day", "2031-03-04");
    assertFills(page, "slider \"Volume\"", "73", "volume", "73");
    page.fill(page.ref("textbox \"Amount\""), "1234.5");
    refusal(page, "textbox \"Quantity\"", "12 boxes");
    assertThat(site.recorded("amount")).containsExactly("1234.5");
    assertThat(refusal(page, "textbox \"Stuck\"", "Other")).contains("Fixed");
  }

  @Test
  void fillsVueModels() {
    var page = open("vue");
    assertFills(page, "textbox \"Name\"", "Åse", "name", "Åse");
    assertFills(page, "textbox \"City\"", "Oslo", "city", "Oslo");
    assertFills(page, "spinbutton \"Age\"", "42", "age", "42");
    assertFills(page, "radio \"Pro\"", "true", "plan", "pro");
    assertPicks(page, "\"Toppings\"", List.of("Ham", "Kale"), "toppings", "[\"ham\",\"kale\"]");
  }

  @Test
  void fillsMuiSelectsAndAutocompletes() {
    var page = open("mui");
    assertFills(page, "combobox \"Age", "Thirty", "age", "Thirty");
    assertPicks(
        page, "combobox \"Days", List.of("Tuesday", "Friday"), "days", "[\"Tuesday\",\"Friday\"]");
    assertFills(page, "combobox \"Film\"", "Alien", "film", "Alien");
    assertPicks(
        page,
        "combobox \"Watched\"",
        List.of("Amélie", "Brazil"),
        "films",
        "[\"Amélie\",\"Brazil\"]");
    assertThat(refusal(page, "combobox \"Age", "Forty")).contains("Twenty");
    refusal(page, "combobox \"Film\"", "Jaws");
  }

  @Test
  void fillsOtherMuiControls() {
    var page = open("mui");
    assertFills(page, "textbox \"Title\"", "Minutes", "title", "Minutes");
    assertFills(page, "slider \"Volume\"", "65", "volume", "65");
    assertFills(page, "checkbox \"Agree\"", "true", "agreed", "true");
    assertFills(page, "\"Alerts\"", "false", "alerts", "false");
    assertFills(page, "radio \"4 Stars\"", "true", "stars", "4");
    assertFills(page, "group \"Due\"", "2031-03-04", "due", "2031-03-04");
  }

  @Test
  void fillsRadixPrimitives() {
    var page = open("radix");
    assertFills(page, "combobox \"Fruit\"", "Apple", "fruit", "Apple");
    assertFills(page, "combobox \"Year\"", "1961", "year", "1961");
    assertFills(page, "slider \"Zoom\"", "137", "zoom", "137");
    assertFills(page, "switch \"Wi-Fi\"", "true", "wifi", "true");
    page.click(page.ref("button \"Actions\""));
    page.click(page.latest().ref("menuitem \"Archive\""));
    page.click(page.ref("button \"Edit profile\""));
    assertFills(page, "combobox \"Role\"", "Editor", "role", "Editor");
    page.click(page.ref("button \"Save\""));

    assertThat(site.recorded("action")).containsExactly("archive");
    assertThat(site.recorded("saved")).hasSize(1);
  }

  @Test
  void fillsReactSelect() {
    var page = open("react-select");
    assertFills(page, "combobox \"Flavour\"", "Chocolate", "flavour", "Chocolate");
    assertFills(page, "combobox \"Cone\"", "Waffle", "cone", "Waffle");
    assertFills(page, "combobox \"City\"", "Paris", "city", "Paris");
    assertPicks(
        page,
        "combobox \"Scoops\"",
        List.of("Vanilla", "Chocolate"),
        "scoops",
        "[\"Vanilla\",\"Chocolate\"]");
    assertFills(page, "combobox \"Tag\"", "urgent", "tag", "urgent");
    refusal(page, "combobox \"Flavour\"", "Mint");

    assertThat(site.recorded("flavour")).containsExactly("Chocolate");
  }

  @Test
  void datePickersTakeAnIsoDateWhateverTheyShow() {
    var page = open("dates");
    for (var label : List.of("Arrival", "Departure", "Return", "Delivery", "Pickup")) {
      assertFills(
          page, '"' + label + '"', "2031-03-04", label.toLowerCase(Locale.ROOT), "2031-03-04");
    }
    refusal(page, "\"Delivery\"", "2031-01-20");
  }

  @Test
  void fillsInputMasksDrivenByInputOrKeyEvents() {
    var page = open("masks");
    assertFills(page, "\"Phone\"", "2025550143", "phone", "+1 (202) 555-0143");
    assertFills(page, "\"Price\"", "1234.5", "price", "1,234.5");
    assertFills(page, "\"Birthday\"", "04.03.1991", "birthday", "04.03.1991");
    assertFills(page, "\"Birthday\"", "1992-05-06", "birthday", "06.05.1992");
    assertFills(page, "\"Fax\"", "2025550188", "fax", "2025550188");
    assertFills(page, "\"Fax\"", "(303) 555-0199", "fax", "3035550199");
    assertFills(page, "\"Plate\"", "ab123", "plate", "AB123");
    assertFills(page, "\"Serial\"", "908172635", "serial", "908172635");
    assertFills(page, "\"Serial\"", "554-433", "serial", "554433");
    refusal(page, "\"Plate\"", "12345");
    refusal(page, "\"Phone\"", "20255501439999");
  }

  @Test
  void editorsGetTheTextAsItIs() {
    var page = open("editors");
    var prose = "- Zoë said \"wait\"...\n1. Then 山田 left 🎉";
    var code = "function f(a) {\n  if (a) {\n    return [\"x\"];\n  }\n}\n";
    var longCode = "f(1);\n".repeat(400);
    assertFills(page, "textbox \"Story\"", prose, "story", prose);
    assertFills(page, "textbox \"Letter\"", prose, "letter", prose);
    assertFills(page, "textbox \"Script\"", code, "script", code);
    assertFills(page, "textbox \"Script\"", longCode, "script", longCode);
    assertFills(page, "textbox \"Story\"", "", "story", "");
  }

  @Test
  void fillsShoelaceWebComponents() {
    var page = open("shoelace");
    assertFills(page, "textbox \"Nickname\"", "Kit", "nickname", "Kit");
    assertFills(page, "combobox \"Colour\"", "Green", "colour", "green");
    assertPicks(
        page, "combobox \"Palette\"", List.of("Green", "Blue"), "palette", "[\"green\",\"blue\"]");
    assertFills(page, "radio \"Fast\"", "true", "speed", "fast");
    assertFills(page, "slider \"Level\"", "30", "level", "30");
    assertFills(page, "checkbox \"Terms\"", "true", "terms", "true");
    assertFills(page, "switch \"Dark\"", "true", "dark", "true");
    page.fill("sl-select[name=colour]", "Blue");
    page.click(page.ref("button \"Send\""));

    assertThat(site.recorded("colour")).containsExactly("green", "blue");
    assertThat(site.recorded("sent")).hasSize(1);
  }

  @Test
  void codeBoxesTakeTheWholeCodeAndShowNoneOfIt() {
    var page = open("code-boxes");
    assertFills(page, "textbox", "602817", "boxes", "602817");
    assertFills(page, "textbox", "935140", "boxes", "935140");
    assertFills(page, "textbox \"Backup code\"", "274958", "drawn", "274958");

    assertThat(page.snapshot()).doesNotContainPattern("2\\W*7\\W*4|9\\W*3\\W*5");
  }

  @Test
  void reordersSortableLists() {
    var page = open("sortable");
    page.call("browser_drag", "ref", "text=Ash", "to", "text=Cedar");
    page.call("browser_drag", "ref", "text=Finch", "to", "text=Dove");
    page.call("browser_drag", "ref", "text=Plan", "to", "text=Ship");

    assertThat(site.recorded("trees")).containsExactly("[\"Birch\",\"Cedar\",\"Ash\"]");
    assertThat(site.recorded("birds")).containsExactly("[\"Finch\",\"Dove\",\"Egret\"]");
    assertThat(site.recorded("cards")).containsExactly("[\"Build\",\"Ship\",\"Plan\"]");
  }

  @Test
  void aVirtualTableShowsTheRowsThatAScrollBrings() {
    var page = open("virtual-table");
    var pane = page.ref("\"Orders\"");

    assertThat(page.call("browser_scroll", "ref", pane, "direction", "down").snapshot())
        .contains("Order 15");
    var end = page.call("browser_scroll", "ref", pane, "direction", "bottom");
    page.click(end.ref("button \"Open 10000\""));

    assertThat(site.recorded("opened")).containsExactly("10000");
  }
}
