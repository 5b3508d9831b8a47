package dev.baton.web.limits;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientAddressesTest {
  @ParameterizedTest
  @CsvSource({
    "127.0.0.1,   '',                        127.0.0.1",
    "127.0.0.1,   192.0.2.1 203.0.113.7,     203.0.113.7",
    "::1,         2001:db8:1:2:3:4:5:6,      2001:db8:1:2::/64",
    "127.0.0.1,   secret.example.com,        127.0.0.1",
    "127.0.0.1,   fe80::1%nowhere,           127.0.0.1",
    "192.0.2.1,   203.0.113.7,               192.0.2.1",
    "192.0.2.2,   203.0.113.7,               203.0.113.7"
  })
  void forwardedForIsTrustedOnlyFromLoopbackAndNamedProxies(
      String peer, String forwardedFor, String address) {
    assertThat(
            ClientAddresses.addressOf(
                InetAddresses.forString(peer),
                Splitter.on(' ').omitEmptyStrings().splitToList(forwardedFor),
                InetAddresses.forString("192.0.2.2")::equals))
        .isEqualTo(address);
  }
}
