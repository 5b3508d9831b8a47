package dev.baton.url;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.ibm.icu.text.IDNA;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The URL Standard's host parser. Hosts that a browser treats as the same get the same spelling.
 */
final class HostParser {
  /** A longer name cannot be resolved. */
  private static final int MAX_LENGTH = 254;

  private static final Pattern PLAIN = Pattern.compile("[a-z0-9._~!$&'()*+,;=`{}\"-]+");
  private static final Pattern NUMBER = Pattern.compile("[0-9]+|0x[0-9a-f]*");
  private static final Pattern IPV6 = Pattern.compile("\\[[0-9a-fA-F.]*:[0-9a-fA-F:.]*]");

  /** The IDNA errors that browsers ignore. */
  private static final Set<IDNA.Error> TOLERATED =
      Set.of(
          IDNA.Error.EMPTY_LABEL,
          IDNA.Error.LABEL_TOO_LONG,
          IDNA.Error.DOMAIN_NAME_TOO_LONG,
          IDNA.Error.LEADING_HYPHEN,
          IDNA.Error.TRAILING_HYPHEN,
          IDNA.Error.HYPHEN_3_4);

  private HostParser() {}

  /**
   * The host in ASCII and lower case, with a domain's trailing dot kept; empty if it is invalid.
   */
  static Optional<String> parse(String text) {
    try {
      if (IPV6.matcher(text).matches()) {
        return Optional.of(ipv6(text.substring(1, text.length() - 1)));
      }
      String host = ascii(PercentEncoding.decodeKeepingPlus(text));
      List<String> labels = Splitter.on('.').splitToList(withoutTrailingDot(host));
      if (host.length() > MAX_LENGTH || !PLAIN.matcher(host).matches() || labels.contains("")) {
        return Optional.empty();
      }
      return Optional.of(
          NUMBER.matcher(labels.get(labels.size() - 1)).matches() ? ipv4(labels) : host);
    } catch (IllegalArgumentException malformed) {
      return Optional.empty();
    }
  }

  static String withoutTrailingDot(String host) {
    return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
  }

  /** Uses ICU, since {@link java.net.IDN} follows IDNA 2003 and maps faß.de to a different site. */
  private static String ascii(String domain) {
    if (domain.chars().allMatch(c -> c < 0x80)) {
      return Ascii.toLowerCase(domain);
    }
    var info = new IDNA.Info();
    StringBuilder ascii =
        IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII | IDNA.CHECK_BIDI | IDNA.CHECK_CONTEXTJ)
            .nameToASCII(domain, new StringBuilder(), info);
    checkArgument(TOLERATED.containsAll(info.getErrors()));
    return ascii.toString();
  }

  /** Up to four numbers in base 8, 10 or 16, of which the last fills the bytes that are left. */
  private static String ipv4(List<String> parts) {
    checkArgument(parts.size() <= 4);
    long address = 0;
    for (int i = 0; i < parts.size(); i++) {
      int bits = i == parts.size() - 1 ? 8 * (4 - i) : 8;
      long number = number(parts.get(i));
      checkArgument(number < 1L << bits);
      address = (address << bits) | number;
    }
    return InetAddresses.fromInteger((int) address).getHostAddress();
  }

  private static long number(String part) {
    checkArgument(NUMBER.matcher(part).matches());
    return part.equals("0x") ? 0 : Long.decode(part);
  }

  private static String ipv6(String text) {
    InetAddress address = InetAddresses.forString(text);
    if (address instanceof Inet4Address) {
      // Java unwraps an IPv4-mapped address, and a browser does not.
      int bits = ByteBuffer.wrap(address.getAddress()).getInt();
      return "[::ffff:%x:%x]".formatted(bits >>> 16, bits & 0xffff);
    }
    return InetAddresses.toUriString(address);
  }
}
