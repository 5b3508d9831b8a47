package dev.baton.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The value of {@code --database}. Neither its text form nor any message has the password. */
public final class DatabaseUrl {
  /** People often paste a password without escaping it, so it ends only at the last "@". */
  private static final Pattern FORM =
      Pattern.compile(
          "postgres(?:ql)?://(?:(?<user>[^:/]+)(?::(?<password>.*))?@)?"
              + "(?<hosts>HOST(?:,HOST)*)/(?<name>[\\p{L}\\p{N}_.$-]+)(?:\\?(?<query>[^@]*))?"
                  .replace("HOST", "(?:[\\w.-]+|\\[[0-9a-fA-F:.]+])(?::\\d{1,5})?"));

  private static final Pattern PORT = Pattern.compile(":(\\d+)(?=,|$)");

  private final String text;
  private final String address;
  private final Map<String, String> properties = new LinkedHashMap<>();

  /** Throws a {@link StoreException} if the text is no such URL. */
  public DatabaseUrl(String text) {
    Matcher url = FORM.matcher(text.strip());
    if (!url.matches() || !hasValidPorts(url.group("hosts"))) {
      throw new StoreException(
          "--database (BATON_DATABASE) takes a URL of this form: postgresql://user:password@host:5432/name. For SQLite, leave it out.",
          null);
    }
    this.text = url.group();
    address = "postgresql://" + url.group("hosts") + "/" + url.group("name");
    for (String part : List.of("user", "password")) {
      if (url.group(part) != null) {
        properties.put(part, decode(url.group(part)));
      }
    }
    if (url.group("query") != null) {
      for (String pair : Splitter.on('&').omitEmptyStrings().split(url.group("query"))) {
        List<String> parts = Splitter.on('=').limit(2).splitToList(pair);
        properties.put(parts.get(0), parts.size() == 1 ? "true" : decode(parts.get(1)));
      }
    }
  }

  private static boolean hasValidPorts(String hosts) {
    return PORT.matcher(hosts)
        .results()
        .mapToInt(port -> Integer.parseInt(port.group(1)))
        .allMatch(port -> port >= 1 && port <= 0xffff);
  }

  /** A plus sign, and a percent sign that starts no escape, stand for themselves. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
  }

  /** The user, the password and the query's parameters, as the driver takes them. */
  Map<String, String> properties() {
    return properties;
  }

  /** The URL as it was given, for another process. */
  public String withPassword() {
    return text;
  }

  /** Only the hosts and the database's name. */
  @Override
  public String toString() {
    return address;
  }
}
