package dev.baton.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses RELAY = new ClassFileImporter().importPath("target/classes");

  /** Each package, and those that it may use. */
  private static final Map<String, List<String>> ARROWS =
      Map.of(
          "cli",
              List.of(
                  "mcp",
                  "web",
                  "handoff",
                  "browsing",
                  "files",
                  "connection",
                  "access",
                  "store",
                  "time"),
          "mcp", List.of("handoff", "browsing", "files", "connection", "access", "time"),
          "web", List.of("handoff", "files", "connection", "access"),
          "handoff", List.of("browsing", "connection", "access", "store", "time"),
          "browsing", List.of("connection", "access", "store"),
          "files", List.of("access", "store"),
          "connection", List.of("access", "store", "time"),
          "access", List.of("store"),
          "store", List.of(),
          "time", List.of());

  @Test
  void packagesDependOneWay() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name : ARROWS.keySet()) {
      layers = layers.layer(name).definedBy("dev.baton." + name + "..");
    }
    for (var arrows : ARROWS.entrySet()) {
      var layer = layers.whereLayer(arrows.getKey());
      layers =
          arrows.getValue().isEmpty()
              ? layer.mayNotAccessAnyLayer()
              : layer.mayOnlyAccessLayers(arrows.getValue().toArray(String[]::new));
    }
    layers.ensureAllClassesAreContainedInArchitectureIgnoring("gg.jte..").check(RELAY);
  }

  @Test
  void browsersAreReachedOnlyThroughTheSwitchboard() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..connection..", "..cli..")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Connections")
        .check(RELAY);
  }

  @Test
  void toolsAreFreeOfTheSdk() {
    noClasses()
        .that()
        .haveNameNotMatching(".*\\.(StatelessServer|JsonRpc|McpEndpoint|Exchange)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.modelcontextprotocol..")
        .check(RELAY);
  }
}
