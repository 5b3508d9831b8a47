package dev.baton.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.fixture.Json;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Wait;
import dev.baton.url.WebUrl;
import java.time.Duration;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What each service is sent, and how its answer is read. */
class FormatTest {
  private static final String LINK = "https://baton.example.com/h/abc";
  private static final Message NOTICE =
      new Message(Message.Kind.NOTICE, LINK, "Zoë", "mail", "Tom & Co, コード");
  private static final WebhookClient CLIENT = new WebhookClient(new ManualClock());

  private static Webhook webhook(String url, Format format) {
    return new Webhook(WebUrl.parse(url), format);
  }

  private static Delivery send(String url, Format format, Message message) {
    return Wait.of(CLIENT.send(webhook(url, format), message));
  }

  private static JsonNode body(Format format) {
    return Json.parse(
        WebhookRequests.body(webhook("https://example.com/a?chat_id=1", format), NOTICE));
  }

  @ParameterizedTest
  @CsvSource({
    "https://hooks.slack.com/services/T/B/x,                         slack",
    "https://HOOKS.slack.com./services/T/B/x,                        slack",
    "https://hooks.slack.com/triggers/T/1/x,                         json",
    "https://discord.com/api/webhooks/1/x,                           discord",
    "https://ptb.discordapp.com/api/webhooks/1/x,                    discord",
    "https://discord.com/api/webhooks/1/x/slack,                     slack",
    "https://prod-7.westus.logic.azure.com:443/workflows/x,          teams",
    "https://a.b.environment.api.powerplatform.com/powerautomate/x,  teams",
    "https://chat.googleapis.com/v1/spaces/x/messages?key=k&token=t, google-chat",
    "https://acme.cloud.mattermost.com/hooks/x,                      mattermost",
    "https://api.telegram.org/bot1:x/sendMessage?chat_id=1,          telegram",
    "https://ntfy.sh/x,                                              ntfy",
    "https://chat.example.com/hooks/x,                               json",
    "https://notdiscord.com/api/webhooks/1/x,                        json",
    "https://ntfy.sh.example.com/x,                                  json",
    "https://ntfy.sh@example.com/hooks.slack.com,                    json"
  })
  void theHostChoosesTheFormat(String url, String format) {
    assertThat(Format.of(WebUrl.parse(url))).hasToString(format);
  }

  @Test
  void aNamedFormatWinsAndHasSeveralSpellings() {
    assertThat(webhook("https://ntfy.sh/x", Format.JSON).format()).isEqualTo(Format.JSON);
    assertThat(Format.values())
        .allMatch(format -> Format.parse(format.toString()) == format)
        .allMatch(format -> Format.parse(format.name()) == format)
        .allMatch(format -> Format.parse(format.label()) == format);
    assertThat(Format.parse("MS-Teams")).isEqualTo(Format.TEAMS);
    assertThatThrownBy(() -> Format.parse("irc")).hasMessageContaining("google-chat");
  }

  @ParameterizedTest
  @CsvSource({
    "https://api.telegram.org/bot1:secret/sendMessage, chat_id",
    "https://ntfy.sh/?auth=secret,                     topic",
    "https://example.com/secret|,                      percent-encoded"
  })
  void aUrlThatCannotWorkIsRefusedWithoutQuotingIt(String url, String cause) {
    assertThatThrownBy(() -> webhook(url, null))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({
    "https://discord.com/api/webhooks/1/x,             /api/webhooks/1/x?wait=true",
    "https://discord.com/api/webhooks/1/x?thread_id=2, /api/webhooks/1/x?thread_id=2&wait=true",
    "https://api.telegram.org/bot1:x?chat_id=@news,    /bot1:x/sendMessage?chat_id=@news",
    "https://a.logic.azure.com/x?sp=%2Frun&sig=a%3D,   /x?sp=%2Frun&sig=a%3D"
  })
  void theUrlIsCompletedAndOtherwiseKept(String url, String target) {
    assertThat(webhook(url, null).target()).hasToString(WebUrl.parse(url).origin() + target);
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void eachServiceShowsTheMessageAndTheLongestOne(Format format) {
    String name = "語".repeat(64);
    try (var service = new FakeChatService(format)) {
      assertThat(send(service.url(), format, NOTICE).failed()).isFalse();
      send(
          service.url(),
          format,
          new Message(Message.Kind.REMINDER, LINK, name, name, "😀".repeat(500)));

      String and = format == Format.SLACK ? "&amp;" : "&";
      assertThat(service.shown)
          .hasSize(2)
          .startsWith("Zoë needs you on mail. The agent says: “Tom " + and + " Co, コード”\n" + LINK);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "DISCORD,     JSON, Cannot send an empty message",
    "GOOGLE_CHAT, JSON, Unknown name",
    "TELEGRAM,    JSON, Bad Request: chat not found",
    "SLACK,       NTFY, no_text",
    "MATTERMOST,  NTFY, Failed to handle the webhook …."
  })
  void aRefusalOfTheWrongFormatQuotesTheServicesError(Format real, Format sent, String words) {
    try (var service = new FakeChatService(real)) {
      Delivery delivery = send(service.url(), sent, NOTICE);

      assertThat(delivery.result()).isEqualTo(Delivery.Result.REFUSED);
      assertThat(delivery.answer()).endsWith("answered HTTP 400: “" + words + "”");
    }
  }

  @Test
  void mentionsAndPreviewsAreTurnedOffWhereTheServiceAllowsIt() {
    assertThat(body(Format.DISCORD).at("/allowed_mentions/parse")).hasToString("[]");
    assertThat(body(Format.DISCORD).get("flags").asInt()).isEqualTo(4);
    assertThat(body(Format.SLACK).get("unfurl_links")).hasToString("false");
    assertThat(body(Format.TELEGRAM).at("/link_preview_options/is_disabled")).hasToString("true");
    assertThat(body(Format.TELEGRAM).has("parse_mode")).isFalse();
  }

  @Test
  void theDefaultJsonKeepsItsFields() {
    assertThat(body(Format.JSON).fieldNames())
        .toIterable()
        .containsExactly("link", "agent", "identity", "reason", "text");
  }

  @Test
  void ntfyGetsTheLinkAsItsClickAndAPasswordAsBasicAuthentication() {
    try (var service = new FakeChatService(Format.NTFY)) {
      send(service.url().replace("//", "//zo%C3%AB:a+b%40c@"), Format.NTFY, NOTICE);

      var headers = service.site.requests.get(0).headers();
      assertThat(headers.getFirst("Click")).isEqualTo(LINK);
      assertThat(headers.getFirst("Authorization"))
          .isEqualTo("Basic " + Base64.getEncoder().encodeToString("zoë:a+b@c".getBytes(UTF_8)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      SLACK    | 429 | 30                            | ''                                   | UNAVAILABLE | 30000
      JSON     | 503 | Tue, 01 Jan 2030 00:01:00 GMT | <html>                               | UNAVAILABLE | 60000
      JSON     | 429 | soon                          | ''                                   | UNAVAILABLE | 0
      JSON     | 429 | 1e99                          | ''                                   | UNAVAILABLE | 3600000
      DISCORD  | 429 | ''                            | {"retry_after": 6.5}                 | UNAVAILABLE | 6500
      TELEGRAM | 429 | ''                            | {"parameters": {"retry_after": 9}}   | UNAVAILABLE | 9000
      TELEGRAM | 200 | ''                            | {"ok": false}                        | REFUSED     | 0
      TELEGRAM | 200 | ''                            | null                                 | REFUSED     | 0
      SLACK    | 302 | ''                            | ''                                   | REFUSED     | 0
      SLACK    | 410 | 30                            | channel_is_archived                  | REFUSED     | 0
      """)
  void anAnswerSaysWhetherAndWhenToTryAgain(
      Format format, int status, String header, String body, Delivery.Result result, long wait) {
    try (var service = new FakeChatService(format)) {
      service.fail(1, new FakeChatService.Reply(status, body, header));

      Delivery delivery = send(service.url(), format, NOTICE);

      assertThat(delivery.result()).isEqualTo(result);
      assertThat(delivery.retryAfter()).isEqualTo(Duration.ofMillis(wait));
    }
  }

  @Test
  void anAnswerIsOneShortLineWithNoneOfTheUrl() {
    try (var service = new FakeChatService(Format.JSON)) {
      String url = service.site.url("/zq1?key=p%2Bw4rdlong").replace("//", "//me:pw9@");
      service.fail(
          1,
          new FakeChatService.Reply(404, "No\u001b\n" + url + " p+w4rdlong " + "x".repeat(99_999)));

      assertThat(send(url, null, NOTICE).answer())
          .hasSizeLessThan(250)
          .doesNotContain("zq1", "w4rd", "pw9", "\n", "\u001b");
    }
  }

  @Test
  void aServiceThatIsDownIsNamedWithoutItsUrl() {
    var service = new FakeChatService(Format.SLACK);
    String url = service.url();
    service.close();

    assertThat(send(url, Format.SLACK, NOTICE).answer())
        .isEqualTo("Slack did not accept the connection.");
  }
}
