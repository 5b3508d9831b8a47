package dev.baton.server;

import com.google.common.base.Ascii;
import dev.baton.web.limits.Limits;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The flags of {@code serve} that limit the resources that clients may use. */
final class LimitSettings {
  /**
   * The heap to allow for each connection. An idle browser's connection uses about half of this.
   */
  private static final int CONNECTION_BYTES = 20 * 1024;

  @Option(
      names = "--rate-limit",
      paramLabel = "N",
      defaultValue = "2000",
      converter = Count.class,
      description = "Requests a second for one agent; 0 for no limit. Default: 2000.")
  int rateLimit;

  @Option(
      names = "--anonymous-rate-limit",
      paramLabel = "N",
      defaultValue = "200",
      converter = Count.class,
      description =
          "Requests a second without a token from one address, for each family of routes. A request that a route answers with an error counts as ten. 0 for no limit. Default: 200.")
  int anonymousRateLimit;

  @Option(
      names = "--request-timeout",
      paramLabel = "TIME",
      defaultValue = "30s",
      description = "How long a request's head or body may take to arrive. Default: 30s.")
  Duration requestTimeout = Duration.ZERO;

  @Option(
      names = "--max-connections",
      paramLabel = "N",
      converter = Count.class,
      description = "Open connections; 0 for no limit. Default: about 50 for each MB of heap.")
  @Nullable Integer maxConnections;

  @Option(
      names = "--file-quota",
      paramLabel = "SIZE",
      defaultValue = "1g",
      converter = Size.class,
      description = "Disk space for one agent's files, as 500m or 2g. Default: 1g.")
  long fileQuota;

  Limits toLimits(long heapBytes) {
    int connections =
        maxConnections == null ? (int) (heapBytes / CONNECTION_BYTES) : maxConnections;
    return new Limits(
        rateLimit,
        anonymousRateLimit,
        requestTimeout,
        connections == 0 ? Integer.MAX_VALUE : connections,
        heapBytes);
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String text) {
      if (!text.strip().matches("[0-9]{1,7}")) {
        throw new TypeConversionException("give a whole number from 0 to 9999999");
      }
      return Integer.valueOf(text.strip());
    }
  }

  static final class Size implements ITypeConverter<Long> {
    @Override
    public Long convert(String text) {
      Matcher parts =
          Pattern.compile("([1-9][0-9]{0,5}) ?([kmg])(i?b)?")
              .matcher(Ascii.toLowerCase(text.strip()));
      if (!parts.matches()) {
        throw new TypeConversionException("give a number and a unit, as in 500m or 2g");
      }
      return Long.parseLong(parts.group(1)) << (10 * (1 + "kmg".indexOf(parts.group(2))));
    }
  }
}
