package dev.baton.e2e.specs.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Spec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** On every test site, a snapshot's controls and headings are those of Chromium's own tree. */
class AccessibilityTreeSpec extends Spec {
  private static final Set<String> ROLES =
      Set.of(
          "button",
          "checkbox",
          "combobox",
          "heading",
          "link",
          "listbox",
          "menuitem",
          "radio",
          "searchbox",
          "slider",
          "spinbutton",
          "switch",
          "tab",
          "textbox",
          "treeitem");

  /** Chromium's own roles for what ARIA has none for, with the ones that a snapshot gives. */
  private static final Map<String, String> NATIVE_ROLES =
      Map.of("DisclosureTriangle", "button", "Date", "textbox", "InputTime", "textbox");

  private static final Pattern NODE =
      Pattern.compile("^ *- (\\w+)(?: (\"(?:[^\"\\\\]|\\\\.)*\"))?", Pattern.MULTILINE);

  @Test
  void rolesAndNamesAgree() throws IOException {
    var paths = testPages();
    var page = agent.open(site.url(paths.get(0)));
    var softly = new SoftAssertions();

    for (var path : paths) {
      page.navigate(site.url(path));
      var outline = String.join("\n", Outlines.follow(page, "browser_snapshot", "snapshot"));
      softly
          .assertThat(nodesOf(outline))
          .as(path)
          .containsExactlyInAnyOrderElementsOf(nodesOfTree());
    }

    assertThat(paths).hasSizeGreaterThan(20);
    softly.assertAll();
  }

  private static List<String> testPages() throws IOException {
    var paths = Stream.<String>builder();
    for (var root : List.of(Project.ROOT.resolve("e2e/sites"), Project.TARGET.resolve("sites"))) {
      try (var files = Files.walk(root, 2)) {
        files
            .filter(file -> file.toString().endsWith(".html"))
            .forEach(file -> paths.add("/" + root.relativize(file)));
      }
    }
    return paths.build().sorted().toList();
  }

  private static List<String> nodesOf(String outline) {
    return NODE.matcher(outline)
        .results()
        .filter(node -> ROLES.contains(node.group(1)))
        .map(
            node ->
                describe(
                    node.group(1), node.group(2) == null ? "" : Json.parse(node.group(2)).asText()))
        .toList();
  }

  private List<String> nodesOfTree() {
    var tab = chromium.tabsAt(site.origin()).get(0);
    var tree = chromium.devTools().send(tab, "Accessibility.getFullAXTree", Map.of()).path("nodes");
    // A snapshot shows a native date field as one control, without the browser's parts of it.
    var partsOfFields = new HashSet<String>();
    var nodes = new ArrayList<String>();
    for (var node : tree) {
      var isPart = partsOfFields.contains(node.path("parentId").asText());
      if (isPart || Set.of("Date", "InputTime").contains(roleOf(node))) {
        partsOfFields.add(node.path("nodeId").asText());
      }
      var role = NATIVE_ROLES.getOrDefault(roleOf(node), roleOf(node));
      if (!isPart && !node.path("ignored").asBoolean() && ROLES.contains(role)) {
        nodes.add(describe(role, node.at("/name/value").asText()));
      }
    }
    return nodes;
  }

  /** Chromium gives the root of an editable region no role. */
  private static String roleOf(JsonNode node) {
    var properties = node.path("properties").valueStream().map(each -> each.path("name").asText());
    var isEditor = properties.toList().containsAll(List.of("editable", "focusable"));
    var role = node.at("/role/value").asText();
    return isEditor && role.equals("generic") ? "textbox" : role;
  }

  private static String describe(String role, String name) {
    return role + " " + name.replaceAll("[\\s\\u00a0\\u2009\\u200b]+", " ").strip();
  }
}
