package dev.baton.console;

import dev.baton.admin.ClientConfiguration;
import java.util.List;
import java.util.Map;

/** What came of an action, which the next page shows once. */
public sealed interface Notice {
  /** It worked. */
  record Done(String text) implements Notice {}

  /**
   * It was refused.
   *
   * @param action the form's, which is filled with {@code typed} again
   */
  record Problem(String text, String action, Map<String, String> typed) implements Notice {}

  /** A new pairing link, which a browser opens by itself only if it is on loopback. */
  record PairingLink(String link, boolean loopback) implements Notice {}

  /** A new agent, with its token. */
  record Token(String agent, String token, List<ClientConfiguration> clients) implements Notice {}
}
