package dev.baton.e2e.specs.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.e2e.harness.Response;
import dev.baton.e2e.harness.RunsInParallel;
import dev.baton.e2e.harness.Spec;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Going to a URL and through the history. */
@RunsInParallel
class NavigationSpec extends Spec {
  @Test
  void backForwardAndReloadWorkAndThePageStillAcceptsClicks() {
    var page =
        agent.open(
            site.page(
                "/", "<button onclick=\"record('click')\">First</button><a href=/second>On</a>"));
    site.page("/second", "<h1>Second</h1>");

    assertThat(page.click("text=On").snapshot()).contains("Second");
    assertThat(page.call("browser_navigate", "action", "back").snapshot()).contains("First");
    page.click("text=First");
    assertThat(page.call("browser_navigate", "action", "forward").snapshot()).contains("Second");
    assertThat(page.call("browser_navigate", "action", "reload").snapshot()).contains("Second");
    assertThat(page.attempt("browser_navigate", "action", "forward").errorCode())
        .isEqualTo("navigation_failed");
    assertThat(site.recorded("click")).hasSize(1);
  }

  @Test
  void navigatingToAFragmentAndBackWorks() {
    var url = site.page("/", "<h1>Page</h1>");
    var page = agent.open(url);

    assertThat(page.navigate(url + "#part").string("url")).endsWith("#part");
    var back = page.call("browser_navigate", "action", "back");

    assertThat(back.string("url")).isEqualTo(url);
    assertThat(back.has("settled")).isFalse();
    assertThat(page.attempt("browser_navigate", "action", "back").errorCode())
        .isEqualTo("navigation_failed");
  }

  @Test
  void aFailedNavigationNamesItsCauseAndThePageStaysUsable() {
    var home = site.page("/", "<h1>Home</h1>");
    var page = agent.open(home);

    var loop =
        page.attempt(
            "browser_navigate", "url", site.route("/loop", request -> Response.redirect("/loop")));

    assertThat(loop.errorCode()).isEqualTo("navigation_failed");
    assertThat(loop.errorMessage()).contains("redirects in a loop");
    assertThat(page.navigate(home).snapshot()).contains("Home");
  }

  @Test
  void aClickThatLeadsToAFailureIsStillASuccess() {
    site.route("/loop", request -> Response.redirect("/loop"));

    assertThat(agent.open(site.page("/", "<a href=/loop>On</a>")).click("a").snapshot())
        .contains("did not load");
  }

  @Test
  void aSlowOpenStillReturnsItsPage() {
    var answer = new CountDownLatch(1);
    var url =
        site.route(
            "/",
            request -> {
              answer.await();
              return Response.html("<h1>At last</h1>");
            });

    var page = agent.open(url);

    assertThat(page.latest().string("settled")).isEqualTo("false");
    assertThat(page.latest().string("url")).isEqualTo(url);
    var wait = page.begin("browser_wait_for", "text", "At last");
    answer.countDown();
    assertThat(wait.join().snapshot()).contains("At last");
  }

  @Test
  void aWaitMatchesOnlyTheMaskedAddress() {
    var page = agent.open(site.page("/", "<a href='/done?access_token=Zq81xPw0Lm55'>On</a>"));
    site.page("/done", "<h1>Done</h1>");
    var wait = page.begin("browser_wait_for", "url", "/done", "text_gone", "On the way");

    page.click("a");

    wait.join().succeeded();
    assertThat(page.attempt("browser_wait_for", "url", "=Zq8", "timeout_s", 1).errorCode())
        .isEqualTo("timeout");
    assertThat(agent.transcript()).doesNotContain("Zq8");
  }
}
