package dev.baton.outbound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.net.InetAddresses;
import dev.baton.url.WebUrl;
import java.net.InetAddress;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Decisions only: nothing here opens a socket. */
class AddressRuleTest {
  private static final AddressRule RULE = new AddressRule(List.of());
  private static final WebUrl SITE = WebUrl.parse("https://example.com/");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost",
        "LOCALHOST.",
        "app.localhost",
        "printer.local",
        "127.0.0.1",
        "127.1",
        "2130706433",
        "0x7f.1",
        "0",
        "10.1.2.3",
        "172.31.0.1",
        "192.168.1.1",
        "100.64.0.1",
        "169.254.1.1",
        "224.0.0.1",
        "[::1]",
        "[::]",
        "[fe80::1]",
        "[fd00::1]",
        "[::ffff:10.0.0.1]",
        "[64:ff9b::a00:1]",
        "[2002:a00:1::]"
      })
  void localAndPrivateHostsAreRefusedHoweverTheyAreSpelled(String host) {
    assertThat(RULE.refuses(WebUrl.parse("http://" + host))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "example.com",
        "local.example.com",
        "notlocal",
        "172.32.0.1",
        "11.0.0.1",
        "[2a00::1]",
        "[64:ff9b::b00:1]"
      })
  void publicHostsAreAllowed(String host) {
    assertThat(RULE.refuses(WebUrl.parse("http://" + host))).isFalse();
  }

  @Property(seed = "1", tries = 2000)
  void anAddressThatJavaConsidersLocalIsNeverAllowed(@ForAll byte first, @ForAll int rest) {
    InetAddress address = InetAddresses.fromInteger((first << 24) | (rest & 0xffffff));
    boolean local =
        address.isLoopbackAddress()
            || address.isSiteLocalAddress()
            || address.isLinkLocalAddress()
            || address.isMulticastAddress()
            || address.isAnyLocalAddress();

    assertThat(local && RULE.allows(SITE, address)).isFalse();
  }

  @Test
  void anAllowedHostExcludesSubdomainsAndOtherPortsIfItHasAPort() {
    var rule = new AddressRule(List.of("Wiki.Corp.Local", "http://10.0.0.5:8080/", "10.0.0.6:80"));

    assertThat(List.of("wiki.corp.local", "www.wiki.corp.local:8443", "10.0.0.5:8080", "10.0.0.6"))
        .noneMatch(host -> rule.refuses(WebUrl.parse("http://" + host)));
    assertThat(List.of("a.wiki.corp.local", "corp.local", "10.0.0.5", "10.0.0.6:81"))
        .allMatch(host -> rule.refuses(WebUrl.parse("http://" + host)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"two words", "*.corp.example", "ftp://example.com"})
  void anInvalidAllowedHostIsRefused(String text) {
    assertThatThrownBy(() -> new AddressRule(List.of(text))).hasMessageContaining("is not a host");
  }
}
