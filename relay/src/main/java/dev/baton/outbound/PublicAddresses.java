package dev.baton.outbound;

import com.google.common.net.InetAddresses;
import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.List;

/** Tells public internet addresses from private, local and other reserved ones. */
final class PublicAddresses {
  private record Block(InetAddress first, int bits) {
    static Block of(String first, int bits) {
      return new Block(InetAddresses.forString(first), bits);
    }

    boolean contains(InetAddress address) {
      return address.getClass() == first.getClass() && prefix(address).equals(prefix(first));
    }

    private BigInteger prefix(InetAddress address) {
      return InetAddresses.toBigInteger(address).shiftRight(8 * address.getAddress().length - bits);
    }
  }

  private static final Block GLOBAL_UNICAST = Block.of("2000::", 3);
  private static final Block NAT64 = Block.of("64:ff9b::", 96);
  private static final List<Block> RESERVED =
      List.of(
          Block.of("0.0.0.0", 8), // this network
          Block.of("10.0.0.0", 8), // private
          Block.of("100.64.0.0", 10), // carrier-grade NAT, and some VPNs
          Block.of("127.0.0.0", 8), // loopback
          Block.of("168.63.129.16", 32), // Azure's host services
          Block.of("169.254.0.0", 16), // link-local, with the clouds' metadata services
          Block.of("172.16.0.0", 12), // private
          Block.of("192.0.0.0", 24), // protocol assignments
          Block.of("192.0.2.0", 24), // documentation
          Block.of("192.168.0.0", 16), // private
          Block.of("198.18.0.0", 15), // benchmarking
          Block.of("198.51.100.0", 24), // documentation
          Block.of("203.0.113.0", 24), // documentation
          Block.of("224.0.0.0", 3), // multicast, reserved, broadcast
          Block.of("2001::", 23), // protocol assignments, with Teredo
          Block.of("2001:db8::", 32), // documentation
          Block.of("2002::", 16)); // 6to4, which can wrap any IPv4 address

  private PublicAddresses() {}

  static boolean isPublic(InetAddress address) {
    if (NAT64.contains(address)) {
      return isPublic(InetAddresses.fromInteger(InetAddresses.toBigInteger(address).intValue()));
    }
    return (address instanceof Inet4Address || GLOBAL_UNICAST.contains(address))
        && RESERVED.stream().noneMatch(block -> block.contains(address));
  }
}
