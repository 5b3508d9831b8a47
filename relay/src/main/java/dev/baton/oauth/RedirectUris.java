package dev.baton.oauth;

import com.google.common.base.CharMatcher;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;

/**
 * Validates redirect URIs. A code may be sent only over https, or to a program on the operator's
 * own machine.
 */
final class RedirectUris {
  private static final int MAX_LENGTH = 500;
  private static final Pattern LOOPBACK =
      Pattern.compile("^(http://(?:127\\.0\\.0\\.1|\\[::1]|localhost))(?::[0-9]{1,5})?(?=[/?]|$)");

  private RedirectUris() {}

  /**
   * Rejects any URI for which a browser could go to a different host than the approval page shows.
   */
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

  /**
   * Compares exactly, except for a loopback port, since a native app listens on any free port (RFC
   * 8252, 7.3).
   */
  static boolean matches(String registered, String requested) {
    return isAllowed(requested)
        && withoutLoopbackPort(registered).equals(withoutLoopbackPort(requested));
  }

  private static String withoutLoopbackPort(String text) {
    return LOOPBACK.matcher(text).replaceFirst("$1");
  }
}
