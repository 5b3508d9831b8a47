package dev.baton.e2e.specs.actions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Wait;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files reach inputs, choosers and drop zones. */
class UploadSpec extends Spec {
  private static final String TAKE =
      "<script>const take = async ([file]) => record('file', [file.name, file.type, await file.text()])</script>";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input id=to type=file onchange='take(files)'>",
        "<label id=to>Attach<input type=file hidden onchange='take(files)'></label>",
        "<input id=real type=file hidden onchange='take(files)'><button id=to onclick='real.click()'>Attach</button>",
        "<button id=to onclick=\"Object.assign(document.createElement('input'), {type: 'file', onchange() { take(this.files) }}).click()\">Attach</button>",
        "<p id=to ondragover='event.preventDefault()' ondrop='event.preventDefault(); take(event.dataTransfer.files)'>Drop here</p>"
      })
  void thePageGetsTheFile(String receiver) {
    upload(agent.open(site.page("/", TAKE + receiver))).succeeded();

    Wait.eventually(
        () ->
            assertThat(site.recorded("file"))
                .containsExactly("[\"né.txt\",\"text/plain\",\"héllo\"]"));
  }

  @Test
  void severalFilesComeInOneEventOrNotAtAll() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <script>const names = (files) => record('names', [...files].map((file) => file.name).join())</script>
                <input id=many type=file multiple onchange="names(files)">
                <input id=one type=file onchange="names(files)">
                <button id=chooser onclick="inner.click()">Many</button> <span id=host></span>
                <button id=single onclick="one.click()">One</button>
                <p id=zone ondragover="event.preventDefault()"
                  ondrop="event.preventDefault(); names(event.dataTransfer.files)">Drop here</p>
                <script>
                  const inner = Object.assign(document.createElement('input'), {type: 'file', multiple: true, hidden: true});
                  inner.onchange = () => names(inner.files);
                  host.attachShadow({mode: 'closed'}).append(inner);
                </script>
                """));

    for (var ref : List.of("#one", "#single")) {
      assertThat(uploadFiles(page, ref, "a", "b").errorMessage()).contains("only one file");
    }
    for (var ref : List.of("#many", "#chooser", "#zone")) {
      uploadFiles(page, ref, "a", "b").succeeded();
    }

    Wait.eventually(() -> assertThat(site.recorded("names")).containsExactly("a,b", "a,b", "a,b"));
  }

  @Test
  void aSecondUploadKeepsTheFirstOnlyIfThePageHasNotReadIt() {
    var page =
        agent.open(
            site.page(
                "/",
                """
                <input id=idle type=file multiple hidden><button id=add onclick="idle.click()">Add</button>
                <button id=send onclick="record('sent', [...idle.files].map((file) => file.name).join())">Send</button>
                <input id=eager type=file multiple onchange="record('taken', [...files].map((file) => file.name).join())">
                """));

    uploadFiles(page, "#add", "a").succeeded();
    assertThat(uploadFiles(page, "#add", "b").snapshot()).doesNotContain("replaced");
    page.click("#send");
    assertThat(uploadFiles(page, "#add", "c").snapshot()).contains("replaced \"a\", \"b\"");
    uploadFiles(page, "#eager", "d").succeeded();
    assertThat(uploadFiles(page, "#eager", "e").snapshot()).contains("replaced \"d\"");

    assertThat(site.recorded("sent")).containsExactly("a,b");
    assertThat(site.recorded("taken")).containsExactly("d", "e");
  }

  @Test
  void anElementThatTakesNoFileIsAnError() {
    assertThat(upload(agent.open(site.page("/", "<p id=to>Text</p>"))).errorCode())
        .isEqualTo("not_actionable");
  }

  @Test
  void aPageThatCancelsEveryDropMakesTheOutcomeUnknown() {
    var page =
        agent.open(
            site.page(
                "/",
                "<p id=to>Text</p><script>ondragover = ondrop = (event) => event.preventDefault()</script>"));

    assertThat(upload(page).errorCode()).isEqualTo("outcome_unknown");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"location = '/next'", "confirm('Send?')", "fetch('/next', {method: 'POST'})"})
  void aButtonThatOpensNoChooserMakesTheOutcomeUnknown(String handler) {
    site.page("/next", "Sent");

    var reply =
        upload(
            agent.open(
                site.page("/", "<button id=to onclick=\"%s\">Send</button>".formatted(handler))));

    assertThat(reply.errorCode()).isEqualTo("outcome_unknown");
    assertThat(reply.errorMessage()).contains("clicked; no file was given");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<input type=file><button id=to>Send</button></form>",
        "<input type=file hidden><button><b id=to>Send</b></button></form>",
        "<input type=file hidden></form><input id=to type=submit form=f>"
      })
  void aFormsSubmitButtonIsNotClicked(String rest) {
    var reply =
        upload(agent.open(site.page("/", "<form id=f onsubmit=\"record('sent')\">" + rest)));

    assertThat(reply.errorMessage()).contains("submits the form");
    assertThat(site.recorded("sent")).isEmpty();
  }

  @Test
  void aPlainClickOpensNoChooserAndSaysWhatToCall() {
    assertThat(agent.open(site.page("/", "<input type=file>")).click("input").snapshot())
        .contains("browser_upload");
  }

  private static Reply uploadFiles(AgentPage page, String ref, String... names) {
    var files = Stream.of(names).map(name -> Map.of("name", name, "content_base64", "YQ=="));
    return page.attempt("browser_upload", "ref", ref, "files", files.toList());
  }

  private static Reply upload(AgentPage page) {
    var content = Base64.getEncoder().encodeToString("héllo".getBytes(UTF_8));
    return page.attempt(
        "browser_upload", "ref", "#to", "name", "né.txt", "content_base64", content);
  }
}
