package dev.baton.outbound;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.fixture.LoopbackSite;
import dev.baton.fixture.ManualClock;
import dev.baton.fixture.Wait;
import dev.baton.time.Scheduler;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/**
 * Every name resolves to the test's own site, so a guard that failed would show in its requests.
 */
class GuardedHttpTest {
  private static final int LIMIT = 10_000;

  @AutoClose private final LoopbackSite site = new LoopbackSite().page("/", "home");
  private final ManualClock clock = new ManualClock();
  @AutoClose private final Scheduler scheduler = new Scheduler(clock);
  private final List<String> resolved = new ArrayList<>();
  private final GuardedHttp http =
      new GuardedHttp(
          new AddressRule(List.of("named.test")),
          host -> {
            resolved.add(host);
            return new InetAddress[] {InetAddress.getLoopbackAddress()};
          },
          scheduler,
          "Baton/test");

  private FetchResult get(String host, String path) {
    return http.get(
        WebUrl.parse("http://" + host + ":" + site.port() + path), LIMIT, scheduler.now() + 10_000);
  }

  private FetchResult.Response get(String path) {
    return (FetchResult.Response) get("named.test", path);
  }

  @Test
  void itConnectsToTheCheckedAddressWithTheOriginalHostHeader() throws IOException {
    assertThat(get("/").body().asCharSource(UTF_8).read()).isEqualTo("home");

    assertThat(resolved).containsExactly("named.test");
    assertThat(site.requests.get(0).headers().getFirst("Host"))
        .isEqualTo("named.test:" + site.port());
  }

  @Test
  void aNameThatResolvesToAPrivateAddressIsRefused() {
    assertThat(get("other.test", "/")).isInstanceOf(FetchResult.Refused.class);
    assertThat(site.requests).isEmpty();
  }

  @Test
  void aLocalHostIsRefusedWithoutALookUp() {
    assertThat(List.of(get("localhost", "/"), get("127.0.0.1", "/")))
        .hasOnlyElementsOfType(FetchResult.Refused.class);
    assertThat(resolved).isEmpty();
  }

  @Test
  void itNeitherFollowsRedirectsNorReturnsCookies() {
    site.on(
        "/in",
        exchange -> {
          exchange.getResponseHeaders().add("Set-Cookie", "session=1");
          exchange.getResponseHeaders().add("Location", "/");
          exchange.sendResponseHeaders(302, -1);
        });

    assertThat(get("/in").location()).isEqualTo("/");
    get("/in");

    assertThat(site.targets()).containsExactly("/in", "/in");
    assertThat(site.requests.get(1).headers().containsKey("Cookie")).isFalse();
  }

  @Test
  void charactersThatABrowserWouldEncodeAreEncoded() {
    get("/a b/é?x={1}|100%#top");

    assertThat(site.targets()).containsExactly("/a%20b/%C3%A9?x=%7B1%7D%7C100%25");
  }

  @Test
  void anEndlessCompressedBodyIsCutAtTheLimit() throws IOException {
    site.on(
        "/endless",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          exchange.sendResponseHeaders(200, 0);
          var out = new GZIPOutputStream(exchange.getResponseBody(), true);
          while (!Thread.currentThread().isInterrupted()) {
            out.write("a".repeat(LIMIT).getBytes(UTF_8));
            out.flush();
          }
        });

    FetchResult.Response response = get("/endless");

    assertThat(response.complete()).isFalse();
    assertThat(response.body().asCharSource(UTF_8).read()).isEqualTo("a".repeat(LIMIT));
  }

  @Test
  void aRequestToASilentServerFailsAtTheDeadline() {
    var unused = site.hold("/");
    var fetched = CompletableFuture.supplyAsync(() -> get("named.test", "/"));
    Wait.until(() -> !site.requests.isEmpty());

    clock.advance(Duration.ofSeconds(10));
    scheduler.runDue();

    assertThat(Wait.of(fetched)).isEqualTo(new FetchResult.Failed("it answers too slowly"));
  }

  @Test
  void anUnknownCharsetIsReturnedAsNull() {
    site.file("/odd", "text/HTML; charset=\"no such\"", new byte[] {'a'});

    assertThat(get("/odd"))
        .extracting(FetchResult.Response::mediaType, FetchResult.Response::charset)
        .containsExactly("text/html", null);
  }
}
