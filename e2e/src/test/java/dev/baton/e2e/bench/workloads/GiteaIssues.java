package dev.baton.e2e.bench.workloads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.bench.drivers.Baton;
import dev.baton.e2e.bench.drivers.Driver;
import dev.baton.e2e.bench.drivers.Driver.Control;
import dev.baton.e2e.bench.drivers.Driver.Field;
import dev.baton.e2e.harness.Agent;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Wait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/**
 * The workload that files issues on a real Gitea. Each trial has a new repository, so that all
 * trials see the same pages.
 */
public final class GiteaIssues {
  private static final String TITLE = "Mice in the flour";
  private static final Control CREATE =
      new Control("button", "Create Issue", "#new-issue .primary");

  private final Gitea gitea = Gitea.shared();
  private final Gitea.Account account = gitea.newAccount();
  private int repositories;

  public void signIn(Driver agent) {
    agent.visit(gitea.url("/user/login"), "Password");
    agent.submit(
        List.of(
            new Field(new Control("textbox", "Username", "#user_name"), account.name()),
            new Field(new Control("textbox", "Password", "#password"), account.password())),
        new Control("button", "Sign In", "form .primary.button"),
        "Repositories");
  }

  /** Goes to a repository's issues, follows New Issue, gives a title, and sees the issue. */
  public Trial fileIssue(Driver agent) {
    var repository = newRepository();
    return assertFiled(repository, Trial.of(agent, () -> fileIssueIn(repository, agent)));
  }

  private void fileIssueIn(String repository, Driver agent) {
    agent.visit(gitea.url("/" + account.name() + "/" + repository + "/issues"), "New Issue");
    agent.click(new Control("link", "New Issue", "a[href$='/issues/new']"), "Create Issue");
    var title = new Field(new Control("textbox", "Title", "#issue_title"), TITLE);
    agent.submit(List.of(title), CREATE, "Close Issue");
  }

  /** Saves the task as a recipe, which the person then allows to run unattended. */
  public void learn(Baton baton) {
    var repository = newRepository();
    baton.closePage();
    fileIssueIn(repository, baton);
    baton.onPage("save_recipe", Map.of("task", task(repository), "parameters", inputs(repository)));
    var installed = baton.installation();
    var person = installed.person();
    try (var agent = new Agent("bench", installed.token(), installed.relay().url())) {
      var next = newRepository();
      Object[] question = {"site", gitea.url(""), "task", task(next)};
      Wait.until("the recipe to be served", () -> agent.attempt("ask", question).has("recipe_id"));
      Object[] run = {
        "envelope_id", agent.call("ask", question).string("id"), "inputs", inputs(next)
      };
      var handoff = new Handoff(agent, agent.call("run_recipe", run));
      var banner = person.banner(person.follow(handoff));
      banner.tick("unattended");
      banner.press("Done");
      handoff.outcome();
      agent.page(agent.call("run_recipe", run)).call("browser_close");
    }
    person.disconnect();
  }

  /**
   * Asks for the recipe and runs it in a new page, apart from the page of the step-by-step trials.
   */
  public Trial runRecipe(Baton baton) {
    var repository = newRepository();
    var page = new AtomicReference<String>();
    var trial =
        Trial.of(
            baton,
            () -> {
              var question = Map.of("site", gitea.url(""), "task", task(repository));
              var envelope = baton.fieldOf("id", "ask", question);
              var run = Map.of("envelope_id", envelope, "inputs", inputs(repository));
              page.set(baton.fieldOf("page_id", "run_recipe", run));
            });
    baton.call("browser_close", Map.of("page_id", page.get()));
    return assertFiled(repository, trial);
  }

  private static String task(String repository) {
    return "open an issue titled " + TITLE + " in the repository " + repository;
  }

  private static Map<String, String> inputs(String repository) {
    return Map.of("repository", repository, "title", TITLE);
  }

  private String newRepository() {
    var name = "pantry" + ++repositories;
    gitea.post("/admin/users/" + account.name() + "/repos", Map.of("name", name));
    return name;
  }

  private Trial assertFiled(String repository, Trial trial) {
    var issues = gitea.get("/repos/" + account.name() + "/" + repository + "/issues");
    assertThat(issues.findValuesAsText("title")).containsExactly(TITLE);
    return trial;
  }
}
