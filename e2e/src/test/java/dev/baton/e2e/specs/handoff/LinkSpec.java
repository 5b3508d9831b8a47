package dev.baton.e2e.specs.handoff;

import static dev.baton.e2e.harness.Wait.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.AriaRole;
import dev.baton.e2e.harness.Chromium;
import dev.baton.e2e.harness.DevTools.Target;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Http;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A handoff's link: fetching it, following it, and opening it in another browser. */
class LinkSpec extends Spec {
  private Handoff handoff;

  @BeforeEach
  void ask() {
    var url = site.page("/", "<h1>Home</h1>");
    handoff =
        agent.handOff(addIdentity(site), "url", url, "reason", "<img src=x onerror=alert(1)>");
  }

  @Test
  void fetchingItChangesNothing() {
    var preview = Http.get(handoff.link());

    assertThat(preview.statusCode()).isEqualTo(200);
    assertThat(preview.body()).doesNotContain("<img src=x");
    assertThat(handoff.state()).isEqualTo("waiting");
    assertThat(chromium.tabs()).hasSize(1);
  }

  @Test
  void followingItTwiceOpensOneTab() {
    person.openLink(handoff.link());
    person.openLink(handoff.link());

    person.heldTab();
    eventually(
        () ->
            assertThat(chromium.tabs())
                .extracting(Target::url)
                .containsExactlyInAnyOrder("about:blank", site.url("/")));
  }

  @Test
  void followedFromAChatItLeavesTheChatOpen() {
    person.follow(handoff);
    var chatUrl =
        sites
            .fresh("example.org")
            .page("/", "<a href=\"%s\">Take over</a>".formatted(handoff.link()));
    var chat = person.visit(chatUrl);

    chat.getByText("Take over").click();

    eventually(() -> assertThat(chromium.frontUrl()).isEqualTo(site.url("/")));
    eventually(() -> assertThat(chromium.tabsAt(chatUrl)).hasSize(1));
  }

  @Test
  void inAnotherBrowserItNamesTheRightOneAndBringsThePageUpThere() {
    var browserName = relay.cli("browser", "list").findValuesAsText("name").get(0);
    try (var phone = new Chromium().start()) {
      var phoneUser = new Person(phone);
      var linkPage = phoneUser.visit(handoff.link());
      linkPage.setViewportSize(375, 667);
      assertThat(linkPage.locator("body").innerText()).contains(browserName);
      assertThat(linkPage.evaluate("document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo(true);

      var popup = person.popup();
      Person.button(popup, "Pause agents").click();
      try {
        linkPage.getByText("Agents are paused").waitFor();
        linkPage.getByRole(AriaRole.BUTTON).click();
        linkPage.getByRole(AriaRole.ALERT).getByText("was not brought up").waitFor();
      } finally {
        Person.button(popup, "Resume agents").press("Enter");
      }
      linkPage.getByText("bring the page up from here").waitFor();

      linkPage.getByRole(AriaRole.BUTTON).click();
      person.banner(person.heldTab()).press("Done");

      linkPage.getByText(Pattern.compile("\\bdone\\b", Pattern.CASE_INSENSITIVE)).first().waitFor();
      assertThat(phone.tabsAt(site.origin())).isEmpty();
      phoneUser.disconnect();
    }
  }

  @Test
  void aGuessedLinkRevealsNothing() {
    var guess = Http.get(handoff.link().substring(0, handoff.link().length() - 4) + "0000");

    assertThat(guess.statusCode()).isEqualTo(404);
    assertThat(guess.body()).doesNotContain(site.host(), agent.name());
  }

  @Test
  void itsSecretIsInNoLog() {
    person.complete(handoff);
    handoff.awaitState("done");

    var secret = handoff.link().substring(handoff.link().lastIndexOf('/') + 1);
    assertThat(relay.filesContaining(secret)).doesNotContain(relay.log());
  }
}
