package dev.baton;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.assignableTo;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.properties.HasName.AndFullName.Predicates.fullNameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses RELAY = new ClassFileImporter().importPath("target/classes");

  /** Packages that any other may import. */
  private static final List<String> GENERAL = List.of("url", "failure", "token", "time");

  /** Each package, and what else it may import. All of those are listed below it. */
  private static final Map<String, String> IMPORTS =
      Splitter.on('\n')
          .omitEmptyStrings()
          .withKeyValueSeparator(':')
          .split(
              """
              cli: server stdio backup doctor service console admin notify recipe managed extension cluster \
                access audit store
              server: cluster oauth console monitoring web mcp tools notify recipe outbound handoff files \
                browsing managed extension connection access audit store
              stdio:
              backup: access audit store
              doctor: monitoring notify managed access store
              service: store
              oauth: console web outbound access audit store
              console: cluster admin web notify recipe handoff connection access audit store
              admin: cluster notify recipe managed access audit store
              monitoring: web audit store
              web: cluster tools handoff files managed connection access audit store
              mcp: cluster tools access
              tools: cluster notify recipe handoff files browsing connection access audit
              notify: cluster handoff access store
              recipe: cluster outbound handoff files browsing connection access store
              outbound:
              handoff: cluster browsing connection access audit store
              files: cluster store
              browsing: connection access store
              managed: cluster extension connection access audit store
              extension:
              connection: cluster access audit store
              cluster: store
              access: store
              audit: store
              url:
              failure: store
              token:
              time:
              store:
              """);

  @Test
  void aPackageImportsOnlyWhatIsListedForIt() {
    var layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
    for (String name : IMPORTS.keySet()) {
      layers = layers.layer(name).definedBy("dev.baton." + name + "..");
    }
    for (var entry : IMPORTS.entrySet()) {
      var allowed = new ArrayList<>(GENERAL);
      Splitter.on(' ').omitEmptyStrings().split(entry.getValue()).forEach(allowed::add);
      layers =
          layers.whereLayer(entry.getKey()).mayOnlyAccessLayers(allowed.toArray(String[]::new));
    }
    layers.ensureAllClassesAreContainedInArchitectureIgnoring("gg.jte..").check(RELAY);
  }

  @Test
  void onlyStoresHoldSql() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.baton.store")
        .and()
        .haveNameNotMatching(".*Store(\\$.*)?")
        .should()
        .dependOnClassesThat(
            resideInAnyPackage("org.jdbi..", "java.sql..", "javax.sql..")
                .and(not(assignableTo(SQLException.class))))
        .orShould()
        .callCodeUnitWhere(
            target(
                fullNameMatching(
                    "dev.baton.store.(Database(File|Reader)?.(query|slowQuery|update|batch|texts)|ListSql.<init>).*")))
        .check(RELAY);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.baton.(*)..").should().beFreeOfCycles().check(RELAY);
  }

  @Test
  void everyPackageHasADescription() {
    assertThat(RELAY.getPackage("dev.baton").getSubpackagesInTree())
        .filteredOn(each -> !each.getRelativeName().equals("protocol"))
        .isNotEmpty()
        .allSatisfy(
            each ->
                assertThat(Path.of("src/main/java", each.getName().split("\\.", -1)))
                    .isDirectoryContaining("glob:**/package-info.java"));
  }

  /** ArchUnit does not count a catch clause as a use. */
  @Test
  void toolsCatchNoExceptionOfTheStore() {
    assertThat(
            RELAY.getPackage("dev.baton.tools").getClasses().stream()
                .flatMap(type -> type.getCodeUnits().stream())
                .flatMap(code -> code.getTryCatchBlocks().stream())
                .flatMap(block -> block.getCaughtThrowables().stream())
                .map(JavaClass::getPackageName))
        .isNotEmpty()
        .doesNotContain("dev.baton.store");
  }

  @Test
  void browsersAreReachedOnlyThroughTheCommandSender() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..connection..", "..managed..", "..server..")
        .should()
        .dependOnClassesThat()
        .haveSimpleName("Connections")
        .check(RELAY);
  }

  @Test
  void onlyTheTwoRevisionServersUseTheSdk() {
    noClasses()
        .that()
        .haveNameNotMatching(
            ".*\\.(HandshakeRevisionServer|StandaloneRevisionServer|SdkContext)(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.modelcontextprotocol..")
        .check(RELAY);
  }
}
