package dev.baton.e2e.specs.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.ChildProcess;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Sites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A new user's first run, with real processes, in a folder with a space and an accent in its name.
 */
class InstallSpec {
  @TempDir Path scratch;
  private Path folder;

  @BeforeEach
  void makeAnEmptyFolder() throws Exception {
    folder = Files.createDirectory(scratch.resolve("Mon bâton"));
  }

  @Test
  void theJarRunsWithNoOtherFiles() throws Exception {
    Files.copy(Project.JAR, folder.resolve("baton.jar"));
    var java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

    // Only the modules that every Java runtime has.
    serveAndCompleteAHandoff(
        List.of(java, "--limit-modules=java.se", "-XX:TieredStopAtLevel=1", "-jar", "baton.jar"));
  }

  @Test
  @Tag("clone")
  void aFreshCloneBuildsItselfAndRuns() throws Exception {
    run(List.of("git"), "clone", "--quiet", "file://" + Project.ROOT, ".");
    var baton = List.of("./baton");
    assertThat(run(baton, "--version")).matches("baton \\d\\S+\\s+");

    serveAndCompleteAHandoff(baton);

    assertThat(run(List.of("git"), "status", "--porcelain")).isEmpty();
  }

  private void serveAndCompleteAHandoff(List<String> baton) throws Exception {
    var log = scratch.resolve("serve.log");
    var serve = new ChildProcess(command(baton, "serve", "--port", "0", "--no-crawl"), log);
    try (var sites = new Sites()) {
      var url = serve.awaitOutput("listening on (http\\S+)\\s");
      var extension = Path.of(serve.awaitOutput("Extension +(.+)\\R"));
      assertThat(extension).startsWith(folder);
      var link = Json.parse(run(baton, "pair", "--json")).required("link").asText();
      var token =
          Json.parse(run(baton, "agent", "add", "zoë", "--json")).required("token").asText();

      try (var chromium = new Chromium(List.of(extension));
          var agent = new Agent("zoë", token, url)) {
        var person = new Person(chromium.start());
        person.pair(link, "Allow all sites");
        var site = sites.fresh("example.com");
        var page =
            agent.open(site.page("/", "<button onclick=\"this.after('Signed')\">Sign</button>"));
        var handoff = agent.handOff(site.host(), "page_id", page.id());

        var tab = person.follow(handoff);
        Person.button(tab, "Sign").click();
        person.banner(tab).press("Done");

        var outcome = handoff.outcome();
        assertThat(outcome.string("state")).isEqualTo("done");
        assertThat(outcome.snapshot()).contains("Signed");
        person.disconnect();
      }
    } finally {
      serve.stop();
    }
    assertThat(log).content(UTF_8).doesNotContain("WARN ", "ERROR", "Exception");
  }

  private ProcessBuilder command(List<String> program, String... arguments) {
    var command =
        new ProcessBuilder(Stream.concat(program.stream(), Stream.of(arguments)).toList());
    command.environment().put("BATON_DATA", folder.resolve("target/données").toString());
    return command.directory(folder.toFile());
  }

  /** The standard output of a command, which must succeed. */
  private String run(List<String> program, String... arguments) throws Exception {
    var errors = scratch.resolve("errors.log");
    var process = command(program, arguments).redirectError(errors.toFile()).start();
    var output = new String(process.getInputStream().readAllBytes(), UTF_8);
    var status = process.waitFor();
    assertThat(status).as(Files.readString(errors)).isZero();
    return output;
  }
}
