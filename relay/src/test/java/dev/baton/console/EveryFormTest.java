package dev.baton.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Client;
import dev.baton.fixture.Json;
import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.SimulatedBrowser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Finds the console's forms by following its links, so that a new form is tried too. */
class EveryFormTest extends ConsoleFixture {
  private static final String RECIPE =
      """
      {"site": "example.com", "title": "Post", "steps": [{"action": "navigate", "url": "https://example.com/"},
        {"action": "click", "locator": "#post", "irreversible": true}]}""";

  /** These remove what other forms need, so they come last, and in this order. */
  private static final List<String> LAST =
      List.of("/disable", "/enable", "/remove", "/revoke", "/signout");

  /** This relay has no Chromium, and no address for passkeys. */
  private static final List<String> REFUSED = List.of("/browsers/*/start", "/browsers/*/invite");

  /** A path without its ids. */
  private static String routeOf(String path) {
    return path.replaceAll("/(\\d+|[a-z]+_\\w+)", "/*");
  }

  private List<Element> formsFrom(String... starts) {
    var forms = new ArrayList<Element>();
    var seen = new HashSet<String>();
    for (var paths = new ArrayDeque<>(List.of(starts)); !paths.isEmpty(); ) {
      String path = paths.remove();
      if (seen.add(routeOf(URI.create(path).getPath()))) {
        Document page = operator.page(path);
        forms.addAll(page.select("form[method=post]"));
        paths.addAll(page.select("a[href^=/]").eachAttr("href"));
      }
    }
    return forms;
  }

  private Optional<Element> nextForm(Set<String> tried, String approval) {
    return formsFrom("/", approval).stream()
        .filter(form -> !tried.contains(routeOf(form.attr("action"))))
        .min(
            Comparator.comparingInt(
                // A device goes before its browser, which would take it along.
                form ->
                    form.attr("action").startsWith("/devices/")
                        ? -1
                        : LAST.indexOf(form.attr("action").replaceFirst(".*/", "/"))));
  }

  private String approvalPath() {
    String callback = "https://client.example.com/callback";
    var registration =
        HttpRequest.newBuilder(URI.create(relay.url() + "/oauth/register"))
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    Json.object("redirect_uris", List.of(callback)).toString()));
    return "/oauth/authorize?response_type=code&code_challenge_method=S256&code_challenge=%s&client_id=%s"
        .formatted(
            "a".repeat(43), Json.parse(Client.send(registration).body()).get("client_id").asText());
  }

  /** What the operator is shown next: the notice, or else the address that the form leads to. */
  private String outcomeOf(HttpResponse<String> answer) {
    String location = answer.headers().firstValue("Location").orElse("");
    if (!location.contains("notice=")) {
      assertThat(answer.statusCode()).as(answer.body()).isIn(200, 303);
      return location + answer.body();
    }
    Document page = operator.page(location);
    String problem = page.select(".problem[autofocus]").text();
    assertThat(!problem.isEmpty())
        .as(problem)
        .isEqualTo(REFUSED.contains(routeOf(answer.uri().getPath())));
    return page.expectFirst(":is(.notice, .secret, .problem)[autofocus]").text();
  }

  @Test
  void eachFormActsOnceARepeatGetsTheSameResponseAndConfirmationsAreModal(@TempDir Path folder)
      throws IOException {
    new SimulatedBrowser(relay).connectWithDevices(SimulatedBrowser.device(1, "Pixel"));
    relay.cli("identity", "add", "mail", "https://example.com");
    relay.agent("ada").call("browser_handoff", "identity", "mail");
    relay.cli("recipes", "import", Files.writeString(folder.resolve("r.json"), RECIPE).toString());
    String approval = approvalPath();
    var tried = new HashSet<String>();

    try (var site = new LoopbackSite().page("/", "<title>Home</title>")) {
      var typed =
          Map.of("origin", "https://example.net", "url", site.url("/"), "site", site.url("/"));
      while (!tried.contains("/signout")) {
        Element form = nextForm(tried, approval).orElseThrow();
        String route = routeOf(form.attr("action"));
        tried.add(route);
        assertThat(form.select("[name=once]")).as(route).hasSize(1);
        assertConfirmationIsModal(form);
        // A download changes nothing, and after a sign-out the form cannot be repeated.
        if (!route.endsWith("/export") && !route.equals("/signout")) {
          assertActsOnce(form, fieldsOf(form, typed, "new " + tried.size()));
        }
      }
    }

    // One button of the form for a pairing link posts there.
    tried.add("/browsers/this");
    // Only a running browser has this form.
    tried.add("/browsers/*/stop");
    assertThat(tried).containsExactlyInAnyOrderElementsOf(OperatorGuardTest.ACTIONS);
  }

  private static void assertConfirmationIsModal(Element form) {
    Element dialog = form.closest("dialog");
    assertThat(form.ownerDocument().select("[popover], [role=dialog]")).isEmpty();
    if (form.attr("action").matches(".*/(remove|revoke|cancel|mark-safe)") || dialog != null) {
      assertThat(form.ownerDocument().select("[command=show-modal]").eachAttr("commandfor"))
          .contains(dialog.id());
    }
  }

  private static String[] fieldsOf(Element form, Map<String, String> typed, String name) {
    var fields = new ArrayList<String>();
    for (Element input : form.select("input[required]:not([type=file])")) {
      fields.addAll(List.of(input.attr("name"), typed.getOrDefault(input.attr("name"), name)));
    }
    fields.addAll(
        List.of(
            "browser", "chrome", "role", "edit", "workspace", "default", "decision", "approve"));
    return fields.toArray(String[]::new);
  }

  private HttpResponse<String> send(Element form, String[] fields) {
    if (form.attr("action").matches("/browsers/.*/(start|remove)")) {
      // These wait for the relay's periodic job.
      return relay.advanceUntilDone(
          CompletableFuture.supplyAsync(() -> operator.submit(form, fields)));
    }
    return form.hasAttr("enctype") ? operator.upload(form, RECIPE) : operator.submit(form, fields);
  }

  private void assertActsOnce(Element form, String[] fields) {
    String first = outcomeOf(send(form, fields));
    int entries = relay.audit("--actor", "console").size();

    String second = outcomeOf(send(form, fields));

    assertThat(second).as(form.attr("action")).isEqualTo(first);
    assertThat(relay.audit("--actor", "console")).as(form.attr("action")).hasSize(entries);
  }

  @Test
  void onlyTheSignInPagesPostWithoutTheSharedFormTemplate() throws IOException {
    var posting = new ArrayList<String>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/jte"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (Files.readString(file).matches("(?is).*method=.?post.*")) {
          posting.add(file.getFileName().toString());
        }
      }
    }

    assertThat(posting).containsExactlyInAnyOrder("form.jte", "signIn.jte", "signedOut.jte");
  }
}
