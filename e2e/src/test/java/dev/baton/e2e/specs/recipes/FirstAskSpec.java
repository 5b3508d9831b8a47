package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.apps.MediaWiki;
import dev.baton.e2e.harness.OwnEnvironment;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import dev.baton.e2e.harness.Unchecked;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The first {@code ask} about a real application is answered by crawling the application. */
@Tag(Application.TAG)
@OwnEnvironment
@RunsInParallel
class FirstAskSpec extends Spec {
  private Reply askToSearch(Application application) {
    relay.allowRecipesOn(application.host());
    awaitOnline();
    Object[] question = {"site", application.url("/"), "task", "search for cherry pie"};
    Reply answer = agent.attempt("ask", question);
    if (answer.isError()) {
      // Retry once, after the error's retry_after.
      long seconds = answer.field("error").required("retry_after").asLong();
      Unchecked.run(() -> TimeUnit.SECONDS.sleep(seconds));
      answer = agent.call("ask", question);
    }
    assertThat(answer.string("status")).as(answer.text()).isEqualTo("ok");
    assertThat(answer.each("parameters", "value")).containsExactly("cherry pie");
    return answer;
  }

  private Reply followFastestPath(Reply answer) {
    var template = answer.field("fastest_path").required("template").asText();
    return agent.call("browser_open", "url", template.replace("{query}", "cherry%20pie"));
  }

  private Reply followSteps(Reply answer) {
    JsonNode steps = answer.field("ui_procedure").required("steps");
    assertThat(steps.findValuesAsText("action")).containsExactly("navigate", "fill", "press_key");
    var page =
        agent.call("browser_open", "url", steps.get(0).get("url").asText()).string("page_id");
    agent.call(
        "browser_fill",
        "page_id",
        page,
        "ref",
        steps.get(1).get("locator").asText(),
        "value",
        "cherry pie");
    return agent.call(
        "browser_press_key",
        "page_id",
        page,
        "ref",
        steps.get(2).get("locator").asText(),
        "key",
        steps.get(2).get("key").asText());
  }

  @Test
  void mediaWikiIsSearchedAsItsOpenSearchDescriptionSays() {
    Reply answer = askToSearch(MediaWiki.shared());

    assertThat(followFastestPath(answer).snapshot()).contains("baked from sour");
    assertThat(followSteps(answer).string("title")).contains("Cherry pie");
  }

  @Test
  void giteaIsSearchedByTheFormThatItsNavigationLeadsTo() {
    Gitea gitea = Gitea.shared();
    var repositories = "/admin/users/" + gitea.newAccount().name() + "/repos";
    gitea.post(repositories, Map.of("name", "dessert", "description", "A cherry pie"));
    gitea.post(repositories, Map.of("name", "turnip-soup"));

    Reply answer = askToSearch(gitea);

    assertThat(followFastestPath(answer).snapshot()).contains("dessert").doesNotContain("turnip");
    assertThat(followSteps(answer).snapshot()).contains("dessert").doesNotContain("turnip");
  }
}
