package dev.baton.e2e.specs.stories;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.harness.Person;
import dev.baton.e2e.harness.Spec;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A prepared window, against a real Gitea. */
@Tag(Application.TAG)
class CaptchaSpec extends Spec {
  private final Gitea gitea = Gitea.shared();

  @Test
  void theAgentFillsTheSignUpFormAndThePersonAddsTheCaptcha() {
    var password = "pw-" + UUID.randomUUID();
    person.context().clearCookies();
    agent.open(gitea.url("/explore/repos")).call("browser_close");

    var handoff = agent.handOff(gitea.host(), "url", gitea.url("/user/sign_up"), "prepare", true);
    var form = handoff.reply();
    assertThat(form.field("needs_person").path("kind").asText()).isEqualTo("captcha");
    var fields =
        List.of(
            Map.of("ref", form.ref("textbox \"Username"), "value", "newcomer"),
            Map.of("ref", form.ref("textbox \"Email Address"), "value", "newcomer@example.com"),
            Map.of("ref", form.ref("textbox \"Password"), "value", password),
            Map.of("ref", form.ref("textbox \"Confirm Password"), "value", password));
    handoff.page().call("browser_fill_form", "fields", fields);
    agent.handOff(gitea.host(), "reason", "Please read the picture.");

    var tab = person.follow(handoff);
    assertThat(tab.inputValue("#user_name")).isEqualTo("newcomer");
    tab.fill("#captcha", gitea.captchaAnswer(tab.inputValue("[name=captcha_id]")));
    Person.button(tab, "Register Account").click();
    tab.waitForURL(gitea.url("/"));
    person.banner(tab).press("Done");

    assertThat(handoff.outcome().snapshot()).contains("Account was successfully created");
    assertThat(gitea.get("/users/newcomer").path("email").asText())
        .isEqualTo("newcomer@example.com");
    assertThat(agent.transcript()).doesNotContain(password);
  }
}
