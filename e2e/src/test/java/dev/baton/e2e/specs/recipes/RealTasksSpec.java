package dev.baton.e2e.specs.recipes;

import static org.assertj.core.api.Assertions.assertThat;

import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.baton.e2e.apps.Application;
import dev.baton.e2e.apps.Gitea;
import dev.baton.e2e.apps.MediaWiki;
import dev.baton.e2e.harness.AgentPage;
import dev.baton.e2e.harness.Handoff;
import dev.baton.e2e.harness.Reply;
import dev.baton.e2e.harness.Spec;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Does tasks on real applications by hand, with no wasted call, and saves them. Then it asks for
 * each in other words, runs it with other values, and prints what either way cost.
 */
@Tag(Application.TAG)
class RealTasksSpec extends Spec {
  private static final Encoding O200K =
      Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);

  private Cost byHand = new Cost(0, 0, 0);
  private Cost byRecipe = new Cost(0, 0, 0);

  /** Tokens are those of the replies' text. The person's time is left out. */
  private record Cost(int calls, int tokens, long millis) {
    Cost plus(Cost other) {
      return new Cost(calls + other.calls, tokens + other.tokens, millis + other.millis);
    }
  }

  @Test
  void mediaWikiTasksAreLearnedAndReplayed() {
    var wiki = MediaWiki.shared();
    person.context().clearCookies();
    var tasks = new Tasks(wiki, "/index.php?title=Main_Page");

    tasks.learn("search the wiki for stone fruit", page -> search(page, "stone fruit"));
    assertThat(tasks.run("search this wiki for winter", "winter").string("url"))
        .contains("search=winter");

    tasks.learn(
        "show the edit history of the article Cherry",
        page -> follow(goTo(page, "Cherry"), "View history"));
    assertThat(tasks.run("display the edit history for Apple", "Apple").string("title"))
        .contains("Revision history", "Apple");

    tasks.learn(
        "list the pages that link to Cherry",
        page -> follow(goTo(page, "Cherry"), "What links here"));
    assertThat(tasks.run("which pages link to Apple?", "Apple").string("url"))
        .endsWith("WhatLinksHere/Apple");

    tasks.learn("show the recent changes", page -> follow(page, "Recent changes"));
    assertThat(tasks.run("list recent changes on the wiki").string("title"))
        .contains("Recent changes");

    tasks.learn(
        "read the article Cherry",
        page -> goTo(page, "Cherry").call("browser_read", "ref", "#mw-content-text"));
    assertThat(tasks.run("read the Apple article", "Apple").string("markdown"))
        .contains("keeps through the winter");

    tasks.learn(
        "create the page Quince with the text It is hard and yellow.",
        page -> {
          follow(goTo(page, "Quince"), "Quince");
          page.fill(page.ref("textbox"), "It is hard and yellow.");
          page.click(page.ref("button \"Save page\""));
        });
    tasks.runWithPerson(
        "#wpSave",
        "make a new page Medlar with the text It is eaten soft.",
        "Medlar",
        "It is eaten soft.");
    assertThat(wiki.wikitext("Medlar")).isEqualTo("It is eaten soft.");
    tasks.total();
    assertThat(List.of("stone fruit", "Quince", "Medlar", "eaten soft"))
        .allSatisfy(value -> assertThat(relay.filesContaining(value)).isEmpty());
  }

  @Test
  void giteaTasksAreLearnedAndReplayed() {
    var gitea = Gitea.shared();
    var account = gitea.newAccount();
    person.context().clearCookies();
    var tab = person.visit(gitea.url("/user/login"));
    tab.locator("#user_name").fill(account.name());
    tab.locator("#password").fill(account.password());
    tab.keyboard().press("Enter");
    tab.waitForURL(gitea.url("/"));
    tab.close();
    var repos = "/repos/" + account.name();
    var tasks = new Tasks(gitea, "/");

    tasks.learn(
        "create a repository named cellar",
        page -> {
          page.navigate(gitea.url("/repo/create"));
          page.fill(page.ref("textbox \"Repository Name"), "cellar");
          page.click(page.ref("button \"Create Repository\""));
        });
    tasks.runWithPerson(
        "button:has-text('Create Repository')", "make a new repository called pantry", "pantry");
    assertThat(gitea.get(repos + "/pantry").path("name").asText()).isEqualTo("pantry");

    var cellar = new Tasks(gitea, "/" + account.name() + "/cellar");
    cellar.learn(
        "open an issue titled Damp walls in the repository cellar",
        Map.of("repository", "cellar", "title", "Damp walls"),
        page -> {
          page.click("a[href$='/cellar/issues']");
          follow(page, "New Issue");
          page.fill(page.ref("textbox \"Title"), "Damp walls");
          page.click(page.ref("button \"Create Issue\""));
        });
    cellar.runWithPerson(
        "button:has-text('Create Issue')",
        "file an issue titled Mice in the flour in the pantry repository",
        Map.of("repository", "pantry", "title", "Mice in the flour"));
    assertThat(gitea.get(repos + "/pantry/issues/1").path("title").asText())
        .isEqualTo("Mice in the flour");

    cellar.learn(
        "search the issues of cellar for walls",
        Map.of("repository", "cellar", "query", "walls"),
        page -> {
          page.click("a[href$='/cellar/issues']");
          page.call("browser_fill", "ref", "input[name=q]", "value", "walls", "submit", true);
        });
    assertThat(
            cellar
                .run(
                    "find issues about flour in pantry",
                    Map.of("repository", "pantry", "query", "flour"))
                .string("url"))
        .contains("/pantry/issues?", "q=flour");

    cellar.learn(
        "add the milestone Autumn to the repository cellar",
        Map.of("repository", "cellar", "title", "Autumn"),
        page -> {
          page.click("a[href$='/cellar/issues']");
          page.click("a[href$='/cellar/milestones']");
          follow(page, "New Milestone");
          page.fill("input[name=title]", "Autumn");
          page.click(page.ref("button \"Create Milestone\""));
        });
    cellar.runWithPerson(
        "button:has-text('Create Milestone')",
        "add a milestone called Lent to pantry",
        Map.of("repository", "pantry", "title", "Lent"));
    assertThat(gitea.get(repos + "/pantry/milestones").findValuesAsText("title"))
        .containsExactly("Lent");

    tasks.learn(
        "search all repositories for cellar",
        page -> {
          follow(page, "Explore");
          page.call("browser_fill", "ref", "input[name=q]", "value", "cellar", "submit", true);
        });
    assertThat(tasks.run("search the repositories for pantry", "pantry").string("url"))
        .contains("/explore/repos?", "q=pantry");

    tasks.learn(
        "find the user operator",
        page -> {
          follow(follow(page, "Explore"), "Users");
          page.call("browser_fill", "ref", "input[name=q]", "value", "operator", "submit", true);
        });
    assertThat(tasks.run("look for the user nobody", "nobody").string("url"))
        .contains("/explore/users?", "q=nobody");
    tasks.total();
    assertThat(List.of("cellar", "pantry", "Damp walls", "Mice"))
        .allSatisfy(value -> assertThat(relay.filesContaining(value)).isEmpty());
  }

  private static AgentPage search(AgentPage page, String words) {
    page.call("browser_fill", "ref", "#searchInput", "value", words, "submit", true);
    return page;
  }

  private static AgentPage goTo(AgentPage page, String article) {
    page.fill("#searchInput", article);
    page.click("#searchButton");
    return page;
  }

  private static AgentPage follow(AgentPage page, String link) {
    page.click(page.ref("link \"" + link + "\""));
    return page;
  }

  /** The tasks that start on one page. Each is run right after it has been learned. */
  private final class Tasks {
    private final RecipeClient recipes;
    private final String start;
    private String task = "";
    private String recipeId = "";
    private Cost hand = new Cost(0, 0, 0);

    Tasks(Application application, String startPath) {
      recipes = new RecipeClient(agent, application.url(""));
      start = application.url(startPath);
    }

    void learn(String words, Consumer<AgentPage> work) {
      learn(words, Map.of(), work);
    }

    void learn(String words, Map<String, String> parameters, Consumer<AgentPage> work) {
      var first = agent.replies().size();
      var began = System.nanoTime();
      var page = agent.open(start);
      work.accept(page);
      hand = costSince(first, System.nanoTime() - began);
      task = words;
      recipeId =
          page.call("save_recipe", "task", words, "parameters", parameters).string("recipe_id");
      page.call("browser_close");
      // The matcher's model and the site's first crawl are paid for once, and not by a task.
      recipes.ask(words);
    }

    Reply run(String words, String... values) {
      return runWithPerson("", words, values);
    }

    Reply run(String words, Map<String, String> inputs) {
      return runWithPerson("", words, inputs);
    }

    Reply runWithPerson(String button, String words, String... values) {
      var names = recipes.pick(recipeId).each("parameters", "name");
      assertThat(names).as("the parameters of " + task).hasSameSizeAs(values);
      var inputs = new LinkedHashMap<String, String>();
      names.forEach(name -> inputs.put(name, values[inputs.size()]));
      return runWithPerson(button, words, inputs);
    }

    Reply runWithPerson(String button, String words, Map<String, String> inputs) {
      var first = agent.replies().size();
      var began = System.nanoTime();
      var envelope = recipes.ask(words);
      var isServed = envelope.fields().path("recipe_id").asText().equals(recipeId);
      if (!isServed) {
        assertThat(envelope.field("error").findValuesAsText("recipe_id"))
            .as("the candidates in " + envelope)
            .contains(recipeId);
        envelope = recipes.pick(recipeId);
      }
      var run = recipes.run(envelope, inputs);
      if (!button.isEmpty()) {
        assertThat(run.string("state")).as(run + "\n" + envelope).isEqualTo("handed_off");
        var left = System.nanoTime();
        var handoff = new Handoff(agent, run);
        var tab = person.follow(handoff);
        tab.locator(button).click();
        tab.waitForURL(url -> !url.matches(".*(/create|/new|action=edit.*)"));
        person.banner(tab).press("Done");
        began += System.nanoTime() - left;
        handoff.outcome();
        run = recipes.run(envelope, inputs);
      }
      assertThat(run.string("state")).as(run + "\n" + envelope).isEqualTo("completed");
      assertThat(recipes.report(envelope, true).string("seen")).isEqualTo("success");
      var cost = costSince(first, System.nanoTime() - began);
      print(task + (isServed ? "" : " (picked by id)"), hand, cost);
      byHand = byHand.plus(hand);
      byRecipe = byRecipe.plus(cost);
      agent.page(run).call("browser_close");
      return run;
    }

    void total() {
      print("All", byHand, byRecipe);
    }

    private Cost costSince(int first, long nanos) {
      var replies = agent.replies().stream().skip(first).toList();
      var tokens = replies.stream().mapToInt(reply -> O200K.countTokens(reply.text())).sum();
      return new Cost(replies.size(), tokens, nanos / 1_000_000);
    }

    private static void print(String what, Cost hand, Cost recipe) {
      System.out.printf(
          "| %s | %d / %d | %,d / %,d (%d%%) | %,d / %,d |%n",
          what,
          hand.calls,
          recipe.calls,
          hand.tokens,
          recipe.tokens,
          100 * recipe.tokens / hand.tokens,
          hand.millis,
          recipe.millis);
    }
  }
}
