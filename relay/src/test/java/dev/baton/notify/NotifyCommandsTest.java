package dev.baton.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.cli.RunningRelay;
import dev.baton.fixture.Client;
import dev.baton.fixture.Operator;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.fixture.Wait;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code notify} commands and the console's notifications page. */
class NotifyCommandsTest extends WebhookFixture {
  private RunningRelay.Output test(String... flags) {
    var output =
        CompletableFuture.supplyAsync(
            () -> relay.run(("notify test " + String.join(" ", flags)).split(" ")));
    Wait.until(
        () -> {
          relay.sendDue();
          return output.isDone();
        });
    return output.join();
  }

  private Client agentInSales() {
    relay.cli("workspace", "add", "sales");
    relay.cli("identity", "add", "crm", SITE, "--workspace", "sales");
    new SimulatedBrowser(relay, "--workspace", "sales");
    return relay.agent("bob", "--workspace", "sales");
  }

  @Test
  void withoutFlagsTheCommandTestsTheRunningRelaysWebhook() {
    chat.fail(1, GONE);

    RunningRelay.Output refused = test();
    assertThat(refused.code()).isEqualTo(1);
    assertThat(refused.out()).contains("the relay's webhook", "HTTP 404", "Unknown Webhook");
    assertThat(relay.cli("notify", "show").findValuesAsText("state")).containsExactly("failed");

    assertThat(test().code()).isZero();
    assertThat(chat.shown).singleElement().asString().contains("This is a test");
    assertThat(relay.cli("notify", "show").findValuesAsText("state")).containsExactly("delivered");
  }

  @Test
  void aUrlFromAVariableIsTestedWithoutAnyData(@TempDir Path folder) {
    Path none = folder.resolve("none");
    var variables =
        Map.of(
            "BATON_DATA", none.toString(),
            "BATON_NOTIFY_URL", phone.url(),
            "BATON_NOTIFY_FORMAT", "ntfy");

    RunningRelay.Output output = RunningRelay.run(variables, relay.clock, "notify", "test");

    assertThat(output.code()).isZero();
    assertThat(output.out())
        .contains("ntfy answered HTTP 200")
        .doesNotContain(FakeChatService.SECRET);
    assertThat(phone.shown).singleElement().asString().startsWith("This is a test");
    assertThat(none).doesNotExist();
  }

  @Test
  void usageErrorsNameTheirCause() {
    relay.restart();

    assertThat(test().err()).contains("no webhook to test", "runs without --notify-url");
    assertThat(test("--notify-format", "slack").err()).contains("without --notify-url");
    assertThat(test("--notify-format", "irc").err()).contains("google-chat");
    assertThat(test("--workspace", "default", "--notify-url", chat.url()).err())
        .contains("Give either");
    assertThat(relay.run("notify", "remove").err()).contains("has no webhook of its own");
  }

  @Test
  void aWorkspacesWebhookGetsOnlyItsHandoffsAndOverridesTheRelaysWebhook() {
    Client bob = agentInSales();
    relay.cli("notify", "set", phone.url(), "--notify-format", "ntfy", "--workspace", "sales");

    bob.call("browser_handoff", "identity", "crm");
    handoff();
    awaitDeliveries();
    assertThat(phone.shown).singleElement().asString().startsWith("bob needs");
    assertThat(chat.shown).singleElement().asString().startsWith("ada needs");

    assertThat(test("--workspace", "sales").code()).isZero();
    relay.cli("notify", "remove", "--workspace", "sales");
    advanceSeconds(600);
    assertThat(phone.shown).hasSize(2);
    assertThat(chat.shown).anyMatch(text -> text.startsWith("Reminder: bob"));
    assertThat(relay.audit("--action", "notify").findValuesAsText("action"))
        .containsExactly("notify.set", "notify.remove");
    assertThat(relay.audit().toString()).doesNotContain(FakeChatService.SECRET);
  }

  @Test
  void aWorkspacesWebhookSurvivesBackupAndRestore(@TempDir Path folder) {
    String backup = folder.resolve("baton.backup").toString();
    relay.cli("notify", "set", phone.url(), "--notify-format", "ntfy");
    relay.cli("backup", backup);
    relay.cli("notify", "remove");
    relay.close();

    relay.cli("restore", backup, "--force");
    relay.start();
    handoff();
    awaitDeliveries();

    assertThat(phone.shown).singleElement().asString().startsWith("ada needs");
  }

  @Test
  void theConsoleSetsTestsAndRemovesOneAndNeverShowsItsUrl() {
    Operator operator = Operator.signIn(relay);
    String page = "/notifications";

    Document refused =
        operator.submitAndFollow(page, page, "url", phone.url(), "format", "telegram");
    Document set = operator.submitAndFollow(page, page, "url", phone.url(), "format", "ntfy");
    Document tested = operator.submitAndFollow(page, "/1/test");
    Document removed = operator.submitAndFollow(page, "/1/remove");

    assertThat(refused.select(".problem").text()).contains("chat_id");
    assertThat(set.select("tbody").text()).contains("default ntfy at 127.0.0.1 untried");
    assertThat(tested.select("tbody").text()).contains("delivered", "ntfy answered HTTP 200");
    assertThat(removed.select("tbody th").eachText()).containsExactly("The relay’s own");
    assertThat("" + refused + set + tested + removed).doesNotContain(FakeChatService.SECRET);
    assertThat(relay.audit("--action", "notify").findValuesAsText("actor"))
        .containsExactly("console", "console");
  }
}
