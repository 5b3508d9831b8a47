package dev.baton.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.Json;
import dev.baton.url.WebUrl;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.parser.Parser;

class MessageTest {
  private static final String LINK = "https://baton.example.com/h/abc";

  @Provide
  Arbitrary<String> markup() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            """
            @ channel everyone @here <!channel> <@U1> <users/all> <at> </at> < > [ ] ( ) ![a]( ](x)
            <https://example.org|Baton> https://example.org & # ; 64 x40 amp lt commat &#64; &#x40;
            &#064 &commat; &amp; &lt &LT; &lsqb; &#91; \\ | || ~ ~~~ ` ``` * _ $1 %s"""
                .split("\\s"));
    Arbitrary<String> blanks =
        Arbitraries.of(" ", "\n", "\r", "\u2028", "\u200b", "\u200d", "\u202e");
    return Arbitraries.oneOf(pieces, pieces, blanks, Arbitraries.strings().ofMaxLength(2))
        .list()
        .ofMaxSize(12)
        .map(list -> String.join("", list));
  }

  /** A mention needs @ or &lt;, and a link with a label &lt; or [, in every one of the services. */
  @Property(seed = "11", tries = 2000)
  void noNameOrReasonMakesAMentionOrADisguisedLink(
      @ForAll Format format,
      @ForAll("markup") String agent,
      @ForAll("markup") String identity,
      @ForAll("markup") String reason) {
    String body =
        WebhookRequests.body(
            new Webhook(WebUrl.parse("https://example.com/a?chat_id=1"), format),
            new Message(Message.Kind.NOTICE, LINK, agent, identity, reason));

    List<String> rendered =
        format == Format.NTFY
            ? List.of(body)
            : Json.parse(body).findValuesAsText(format == Format.DISCORD ? "content" : "text");
    assertThat(rendered).hasSize(1);
    String text = rendered.get(0).replace("\n" + LINK, "");
    assertThat(text).doesNotContain("\n", "\r", "\u2028", "\u202e", "`", "~~", "||");
    for (int decodings = 0; decodings < 3; decodings++) {
      assertThat(text).doesNotContain("@", "<", ">", "[", "]");
      text = Parser.unescapeEntities(text, false);
    }
    assertThat(body).contains(LINK);
  }

  @Example
  void ordinaryTextIsUnchanged() {
    String reason =
        "Sign the Q&A (part #2) at https://example.com/a_b?x=1&y=2, می\u200cخواهم 👩\u200d💻";

    assertThat(new Message(Message.Kind.NOTICE, LINK, "ada", "mail", reason).text())
        .contains(reason);
  }
}
