package dev.baton.oauth;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.url.WebUrl;
import java.net.URI;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class RedirectUrisTest {
  @Test
  void onlyHttpsAndLoopbackAreAllowed() {
    assertThat(List.of("https://a.example/cb?x=1", "http://localhost", "http://[::1]:8/cb"))
        .allMatch(RedirectUris::isAllowed);
    assertThat(
            List.of(
                "http://a.example/cb",
                "http://localhost.a.example/cb",
                "http://127.0.0.1:80@a.example/",
                "https://good.example@a.example/",
                "https://good.example\\@a.example/",
                "https://a.example/cb#x",
                "https://bücher.example/",
                "https:///cb",
                "data:text/html,x",
                "/cb"))
        .noneMatch(RedirectUris::isAllowed);
  }

  @Test
  void onlyALoopbackPortMayDiffer() {
    assertThat(
            List.of(
                "http://127.0.0.1:9/cb",
                "http://127.0.0.1/cb",
                "http://127.0.0.1:9/cb/",
                "http://127.0.0.1:9/cb?x",
                "http://localhost:8/cb",
                "https://127.0.0.1:8/cb"))
        .filteredOn(asked -> RedirectUris.matches("http://127.0.0.1:8/cb", asked))
        .containsExactly("http://127.0.0.1:9/cb", "http://127.0.0.1/cb");
    assertThat(RedirectUris.matches("https://a.example/cb", "https://a.example:8/cb")).isFalse();
  }

  @Provide
  Arbitrary<String> spellings() {
    Arbitrary<List<String>> parts =
        Arbitraries.of("a.example", ".", ":", "80", "@", "/", "\\", "?", "#", "%2f", " ", "\t")
            .list()
            .ofMaxSize(5);
    return Arbitraries.of("http://localhost", "http://127.0.0.1", "https://b.example")
        .flatMap(start -> parts.map(rest -> start + String.join("", rest)));
  }

  @Property(seed = "7636", tries = 3000)
  void aBrowserGoesToTheHostThatThePageShows(@ForAll("spellings") String text) {
    if (RedirectUris.isAllowed(text)) {
      WebUrl.tryParse(text)
          .ifPresent(
              url -> {
                assertThat(url.host()).isEqualTo(URI.create(text).getHost().replaceAll("\\.$", ""));
                assertThat(url.scheme().equals("https") || url.isLoopback()).isTrue();
              });
    }
  }
}
