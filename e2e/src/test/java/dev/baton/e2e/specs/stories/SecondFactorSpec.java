package dev.baton.e2e.specs.stories;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Authenticator;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Baton's main use case, against a real Gitea: the agent signs in, and the person enters the second
 * factor.
 */
@Tag(Application.TAG)
class SecondFactorSpec extends Spec {
  private final Gitea gitea = Gitea.shared();

  @Test
  void theAgentSignsInAndThePersonGivesTheCode() throws Exception {
    var account = gitea.newAccount();
    var authenticator = Authenticator.enrol(gitea, account, person);

    // The agent signs in, in a background tab, as far as it can.
    var page = agent.open(gitea.url("/user/login"));
    page.fill(page.ref("textbox \"Username or Email Address"), account.name());
    page.fill(page.ref("textbox \"Password"), account.password());
    var codePage = page.click(page.ref("button \"Sign In\""));
    assertThat(codePage.string("url")).isEqualTo(gitea.url("/user/two_factor"));
    assertThat(codePage.field("needs_person").path("kind").asText()).isEqualTo("otp");
    assertThat(chromium.frontUrl()).isEqualTo("about:blank");

    // It hands over. The person lands on that very tab, and the agent is locked out.
    var agentsTab = chromium.tabsAt(gitea.url("/"));
    var handoff =
        agent.handOff(gitea.host(), "page_id", page.id(), "reason", "Gitea wants your code.");
    var waiting = agent.begin("browser_handoff_wait", "handoff_id", handoff.id());
    var tab = person.follow(handoff);
    assertThat(chromium.tabsAt(gitea.url("/"))).isEqualTo(agentsTab);
    assertThat(chromium.frontUrl()).isEqualTo(gitea.url("/user/two_factor"));
    assertThat(page.attempt("browser_snapshot").errorCode()).isEqualTo("person_has_page");

    // The person types the code and presses Done.
    var code = authenticator.code(1);
    tab.getByLabel("Passcode").pressSequentially(code);
    tab.keyboard().press("Enter");
    tab.waitForURL(gitea.url("/"));
    assertThat(waiting).isNotDone();
    person.banner(tab).press("Done");

    // The wait returns with the signed-in page, and the agent goes on.
    var outcome = waiting.join().succeeded();
    assertThat(outcome.string("state")).isEqualTo("done");
    assertThat(outcome.string("page_id")).isEqualTo(page.id());
    assertThat(outcome.snapshot()).contains(account.name());
    page.navigate(gitea.url("/repo/create"));
    page.fill(page.ref("textbox \"Repository Name"), "notes");
    var created = page.click(page.ref("button \"Create Repository\""));
    assertThat(created.string("url")).isEqualTo(gitea.url("/" + account.name() + "/notes"));
    assertThat(gitea.get("/repos/" + account.name() + "/notes").path("name").asText())
        .isEqualTo("notes");

    assertThat(agent.transcript()).doesNotContain(account.password(), code);
    for (var secret : List.of(account.password(), code, agent.token())) {
      assertThat(relay.filesContaining(secret)).isEmpty();
    }
  }
}
