package dev.baton.url;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only strings are parsed here; nothing is requested. */
class UrlRuleTest {
  private static final RelayAddress RELAY =
      new RelayAddress(WebUrl.parse("https://baton.example.org"), Set.of("192.0.2.7"), 7331);

  private static Site site(String origin) {
    return Site.of(WebUrl.parseOrigin(origin));
  }

  private static ErrorCode refusalOf(String url) {
    try {
      RELAY.parseAllowed(url);
      return null;
    } catch (FailureException e) {
      return e.failure().code();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      HTTPS://EXAMPLE.com.:443/a             | https://example.com
      https://example.com@other.test/        | https://other.test
      https://a@b:c@other.test:0080          | https://other.test:80
      https://other.test\\@example.com/      | https://other.test
      https://other.test#@example.com        | https://other.test
      https:\\\\example.com\\a               | https://example.com
      https:example.com:                     | https://example.com
      https://ex%61mple。com                 | https://example.com
      https://ｅｘａｍｐｌｅ.com             | https://example.com
      https://bücher.example                 | https://xn--bcher-kva.example
      https://faß.example                    | https://xn--fa-hia.example
      http://0x7f.1:81                       | http://127.0.0.1:81
      http://0177.0.0.1.                     | http://127.0.0.1
      http://2130706433                      | http://127.0.0.1
      http://[0:0:0:0:0:0:0:1]:81            | http://[::1]:81
      http://[::FFFF:127.0.0.1]              | http://[::ffff:7f00:1]
      """)
  void hostsAreReadAsABrowserReadsThem(String url, String origin) {
    assertThat(WebUrl.parse(url).origin()).isEqualTo(origin);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "example.com",
        "localhost:3000/a",
        "/path",
        "https://",
        "https://a b/",
        "https://a..b/",
        "https://a:99999",
        "https://a:b",
        "http://1.2.3.4.5",
        "http://256.0.0.1",
        "http://08.0.0.1",
        "http://a.1",
        "http://[::1",
        "http://[1.2.3.4]",
        "https://a%2Fb.test",
        "https://a%zz.test",
        "https://a℀b.test"
      })
  void aMalformedUrlIsAnInvalidArgument(String url) {
    assertThat(refusalOf(url)).isEqualTo(ErrorCode.INVALID_ARGUMENT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "javascript:void(0)",
        " java\tscript:1+1",
        "file:///home",
        "data:text/html,hi",
        "chrome://settings",
        "chrome-extension://abc/popup.html",
        "about:blank",
        "blob:https://example.com/1",
        "view-source:https://example.com",
        "http://localhost:7331/h/a",
        "http://LOCALHOST.:7331",
        "http://a.localhost:7331",
        "http://0:7331",
        "http://[::1]:7331",
        "http://[::]:7331",
        "http://[::ffff:127.0.0.1]:7331",
        "http://192.0.2.7:7331",
        "https://Baton.example.org./h/a",
        "http://baton.example.org"
      })
  void otherSchemesAndTheRelayItselfAreNotAllowed(String url) {
    assertThat(refusalOf(url)).isEqualTo(ErrorCode.URL_NOT_ALLOWED);
  }

  @Test
  void otherHostsAndPortsAreAllowedAndLongUrlsAreNot() {
    assertThat(
            Stream.of(
                "http://127.0.0.1:3000",
                "https://example.org",
                "https://baton.example.org:8443",
                "http://example.com:7331"))
        .allMatch(url -> refusalOf(url) == null);
    assertThat(refusalOf("https://example.com/" + "a".repeat(WebUrl.MAX_BYTES)))
        .isEqualTo(ErrorCode.TOO_LARGE);
  }

  @Property(seed = "1")
  void anyTextIsRefusedOrItsHrefParsesToTheSameUrl(@ForAll("urlFragments") String text) {
    WebUrl.tryParse(text)
        .ifPresent(
            url -> {
              assertThat(WebUrl.parse(url.href())).isEqualTo(url);
              assertThat(url.host()).doesNotContainPattern("[^!-~]|[A-Z/\\\\@#?%]");
            });
  }

  @Property(seed = "2")
  void userInfoAndPathCannotMakeAnotherHostCovered(
      @ForAll("decoys") String user,
      @ForAll("decoys") String tail,
      @ForAll("slashes") String slash) {
    WebUrl url = WebUrl.parse("https://" + user + "@other.test" + slash + tail);

    assertThat(url.host()).isEqualTo("other.test");
    assertThat(site("example.com").covers(url)).isFalse();
  }

  @Property(seed = "3")
  void noSpellingOfALoopbackAddressReachesTheRelay(@ForAll int bits, @ForAll Random random) {
    long rest = 0x7f000000L | (bits & 0xffffff);
    var parts = new ArrayList<String>();
    for (int shift = 24; shift > 0 && random.nextBoolean(); shift -= 8) {
      parts.add(spell(rest >> shift, random));
      rest &= (1L << shift) - 1;
    }
    parts.add(spell(rest, random));
    var url =
        new StringBuilder(
            "http://" + String.join(".", parts) + (random.nextBoolean() ? "." : "") + ":07331/");
    url.insert(random.nextInt(url.length()), '\t');

    assertThat(refusalOf(url.toString())).isEqualTo(ErrorCode.URL_NOT_ALLOWED);
  }

  private static String spell(long number, Random random) {
    return List.of("%d", "0%o", "0x%x", "0X00%X").get(random.nextInt(4)).formatted(number);
  }

  @Provide
  Arbitrary<String> urlFragments() {
    return Arbitraries.of(
            "example", "com", ".", ".", "/", "\\", "@", ":", "#", "?", "%2e", "%", "[", "]", "::1",
            "0x7f", "1", "80", "É", "ß", "。", "\t", " ", "\u00ad", "-")
        .list()
        .ofMaxSize(7)
        .map(parts -> "http://" + String.join("", parts));
  }

  @Provide
  Arbitrary<String> decoys() {
    return Arbitraries.of("example.com", "@", ":", ".", "%2f", "%40", "443", "\t")
        .list()
        .ofMaxSize(6)
        .map(parts -> String.join("", parts));
  }

  @Provide
  Arbitrary<String> slashes() {
    return Arbitraries.of("/", "\\", "?", "#");
  }
}
