package dev.baton.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.token.Secrets;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/**
 * The operator's console session in one browser.
 *
 * <p>A browser sends the cookie to every port of the relay's host, so any local server may learn
 * it. A change therefore also needs the key, which the browser keeps in the storage of the relay's
 * own origin and which never appears in a page's HTML.
 *
 * @param secret the cookie's value
 * @param keyHash null for a browser that runs no scripts
 */
record Session(String secret, @Nullable String keyHash) {
  /** The CSRF token, which proves that a form came from one of this session's pages. */
  String formToken() {
    return Secrets.hash("form " + secret);
  }

  boolean accepts(String formToken, String key) {
    return MessageDigest.isEqual(formToken().getBytes(UTF_8), formToken.getBytes(UTF_8))
        && (keyHash == null || keyHash.equals(Secrets.hash(key)));
  }
}
