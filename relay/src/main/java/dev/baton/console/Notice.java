package dev.baton.console;

import dev.baton.admin.ClientConfiguration;
import dev.baton.admin.QrPicture;
import java.util.List;
import java.util.Map;

/** The result of a form's action, which the next page shows once. */
public sealed interface Notice {
  /** The action succeeded. */
  record Done(String text) implements Notice {}

  /**
   * The action was refused.
   *
   * @param action the path of the form, which is refilled with the {@code typed} values
   */
  record Problem(String text, String action, Map<String, String> typed) implements Notice {}

  /** A new pairing link. Opening the link starts pairing only if the relay is on loopback. */
  record PairingLink(String link, boolean loopback) implements Notice {}

  /** A new link that adds a phone to a managed browser. */
  record DeviceLink(String browser, String link, QrPicture code) implements Notice {}

  /** A new agent, with its token. */
  record Token(String agent, String token, List<ClientConfiguration> clients) implements Notice {}
}
