package dev.baton.e2e.specs.widgets;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

/**
 * One fill sets each widget of the real libraries. What counts is what the application recorded.
 */
class WidgetsSpec extends Spec {
  private AgentPage open(String name) {
    return agent.open(site.url("/widgets/" + name + ".html"));
  }

  /** Fills the control that the snapshot shows under a label, as an agent would. */
  private void fills(AgentPage page, String node, String value, String name, String recorded) {
    page.fill(page.ref(node), value);
    assertThat(site.recorded(name)).as(node).last().isEqualTo(recorded);
  }

  private void picks(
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
  void reactsControlledInputs() {
    var page = open("react");
    fills(page, "textbox \"Name\"", "Zoë 山田 🎉", "name", "Zoë 山田 🎉");
    fills(page, "textbox \"Name\"", "", "name", "");
    fills(page, "textbox \"Notes\"", "One\nTwo", "notes", "One\nTwo");
    fills(page, "combobox \"Size\"", "Large", "size", "l");
    fills(page, "checkbox \"Gift\"", "true", "gift", "true");
    fills(page, "\"Day\"", "2031-03-04", "day", "2031-03-04");
    fills(page, "slider \"Volume\"", "73", "volume", "73");
    page.fill(page.ref("textbox \"Amount\""), "1234.5");
    refusal(page, "textbox \"Quantity\"", "12 boxes");
    assertThat(site.recorded("amount")).containsExactly("1234.5");
    assertThat(refusal(page, "textbox \"Stuck\"", "Other")).contains("Fixed");
  }

  @Test
  void vuesModels() {
    var page = open("vue");
    fills(page, "textbox \"Name\"", "Åse", "name", "Åse");
    fills(page, "textbox \"City\"", "Oslo", "city", "Oslo");
    fills(page, "spinbutton \"Age\"", "42", "age", "42");
    fills(page, "radio \"Pro\"", "true", "plan", "pro");
    picks(page, "\"Toppings\"", List.of("Ham", "Kale"), "toppings", "[\"ham\",\"kale\"]");
  }

  @Test
  void muisChoices() {
    var page = open("mui");
    fills(page, "combobox \"Age", "Thirty", "age", "Thirty");
    picks(
        page, "combobox \"Days", List.of("Tuesday", "Friday"), "days", "[\"Tuesday\",\"Friday\"]");
    fills(page, "combobox \"Film\"", "Alien", "film", "Alien");
    picks(
        page,
        "combobox \"Watched\"",
        List.of("Amélie", "Brazil"),
        "films",
        "[\"Amélie\",\"Brazil\"]");
    assertThat(refusal(page, "combobox \"Age", "Forty")).contains("Twenty");
    refusal(page, "combobox \"Film\"", "Jaws");
  }

  @Test
  void muisOtherControls() {
    var page = open("mui");
    fills(page, "textbox \"Title\"", "Minutes", "title", "Minutes");
    fills(page, "slider \"Volume\"", "65", "volume", "65");
    fills(page, "checkbox \"Agree\"", "true", "agreed", "true");
    fills(page, "\"Alerts\"", "false", "alerts", "false");
    fills(page, "radio \"4 Stars\"", "true", "stars", "4");
    fills(page, "group \"Due\"", "2031-03-04", "due", "2031-03-04");
  }

  @Test
  void radixsPrimitives() {
    var page = open("radix");
    fills(page, "combobox \"Fruit\"", "Apple", "fruit", "Apple");
    fills(page, "combobox \"Year\"", "1961", "year", "1961");
    fills(page, "slider \"Zoom\"", "137", "zoom", "137");
    fills(page, "switch \"Wi-Fi\"", "true", "wifi", "true");
    page.click(page.ref("button \"Actions\""));
    page.click(page.latest().ref("menuitem \"Archive\""));
    page.click(page.ref("button \"Edit profile\""));
    fills(page, "combobox \"Role\"", "Editor", "role", "Editor");
    page.click(page.ref("button \"Save\""));

    assertThat(site.recorded("action")).containsExactly("archive");
    assertThat(site.recorded("saved")).hasSize(1);
  }

  @Test
  void reactSelect() {
    var page = open("react-select");
    fills(page, "combobox \"Flavour\"", "Chocolate", "flavour", "Chocolate");
    fills(page, "combobox \"Cone\"", "Waffle", "cone", "Waffle");
    fills(page, "combobox \"City\"", "Paris", "city", "Paris");
    picks(
        page,
        "combobox \"Scoops\"",
        List.of("Vanilla", "Chocolate"),
        "scoops",
        "[\"Vanilla\",\"Chocolate\"]");
    fills(page, "combobox \"Tag\"", "urgent", "tag", "urgent");
    refusal(page, "combobox \"Flavour\"", "Mint");

    assertThat(site.recorded("flavour")).containsExactly("Chocolate");
  }

  @Test
  void datePickersTakeAnIsoDateWhateverTheyShow() {
    var page = open("dates");
    for (var label : List.of("Arrival", "Departure", "Return", "Delivery", "Pickup")) {
      fills(page, '"' + label + '"', "2031-03-04", label.toLowerCase(Locale.ROOT), "2031-03-04");
    }
    refusal(page, "\"Delivery\"", "2031-01-20");
  }

  @Test
  void masksDrivenByInputOrByKeys() {
    var page = open("masks");
    fills(page, "\"Phone\"", "2025550143", "phone", "+1 (202) 555-0143");
    fills(page, "\"Price\"", "1234.5", "price", "1,234.5");
    fills(page, "\"Birthday\"", "04.03.1991", "birthday", "04.03.1991");
    fills(page, "\"Birthday\"", "1992-05-06", "birthday", "06.05.1992");
    fills(page, "\"Fax\"", "2025550188", "fax", "2025550188");
    fills(page, "\"Fax\"", "(303) 555-0199", "fax", "3035550199");
    fills(page, "\"Plate\"", "ab123", "plate", "AB123");
    fills(page, "\"Serial\"", "908172635", "serial", "908172635");
    fills(page, "\"Serial\"", "554-433", "serial", "554433");
    refusal(page, "\"Plate\"", "12345");
    refusal(page, "\"Phone\"", "20255501439999");
  }

  @Test
  void editorsGetTheTextAsItIs() {
    var page = open("editors");
    var prose = "- Zoë said \"wait\"...\n1. Then 山田 left 🎉";
    var code = "function f(a) {\n  if (a) {\n    return [\"x\"];\n  }\n}\n";
    var longCode = "f(1);\n".repeat(400);
    fills(page, "textbox \"Story\"", prose, "story", prose);
    fills(page, "textbox \"Letter\"", prose, "letter", prose);
    fills(page, "textbox \"Script\"", code, "script", code);
    fills(page, "textbox \"Script\"", longCode, "script", longCode);
    fills(page, "textbox \"Story\"", "", "story", "");
  }

  @Test
  void shoelacesWebComponents() {
    var page = open("shoelace");
    fills(page, "textbox \"Nickname\"", "Kit", "nickname", "Kit");
    fills(page, "combobox \"Colour\"", "Green", "colour", "green");
    picks(
        page, "combobox \"Palette\"", List.of("Green", "Blue"), "palette", "[\"green\",\"blue\"]");
    fills(page, "radio \"Fast\"", "true", "speed", "fast");
    fills(page, "slider \"Level\"", "30", "level", "30");
    fills(page, "checkbox \"Terms\"", "true", "terms", "true");
    fills(page, "switch \"Dark\"", "true", "dark", "true");
    page.fill("sl-select[name=colour]", "Blue");
    page.click(page.ref("button \"Send\""));

    assertThat(site.recorded("colour")).containsExactly("green", "blue");
    assertThat(site.recorded("sent")).hasSize(1);
  }

  @Test
  void codeBoxesTakeTheWholeCodeAndShowNoneOfIt() {
    var page = open("code-boxes");
    fills(page, "textbox", "602817", "boxes", "602817");
    fills(page, "textbox", "935140", "boxes", "935140");
    fills(page, "textbox \"Backup code\"", "274958", "drawn", "274958");

    assertThat(page.snapshot()).doesNotContainPattern("2\\W*7\\W*4|9\\W*3\\W*5");
  }

  @Test
  void sortableLists() {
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
