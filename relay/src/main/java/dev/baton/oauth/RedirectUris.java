package dev.baton.oauth;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/** Where a code may be sent: over https, or to a program on the operator's own machine. */
final class RedirectUris {
  private static final int MAX_LENGTH = 500;
  private static final Pattern LOOPBACK =
      Pattern.compile("^(http://(?:127\\.0\\.0\\.1|\\[::1]|localhost))(?::[0-9]{1,5})?(?=[/?]|$)");

  private RedirectUris() {}

  /** Leaves out every spelling in which a browser and the page could see different hosts. */
  static boolean isAllowed(String text) {
    try {
      var uri = new URI(text);
      return text.length() <= MAX_LENGTH
          && CharMatcher.ascii().matchesAllOf(text)
          && uri.getHost() != null
          && uri.getRawUserInfo() == null
          && uri.getRawFragment() == null
          && (text.startsWith("https://") || isLoopback(text));
    } catch (URISyntaxException e) {
      return false;
    }
  }

  static boolean isLoopback(String text) {
    return LOOPBACK.matcher(text).find();
  }

  /** Letter for letter, but a native program takes whichever port is free (RFC 8252, 7.3). */
  static boolean matches(String registered, String asked) {
    return isAllowed(asked) && withoutLoopbackPort(registered).equals(withoutLoopbackPort(asked));
  }

  private static String withoutLoopbackPort(String text) {
    return LOOPBACK.matcher(text).replaceFirst("$1");
  }
}
