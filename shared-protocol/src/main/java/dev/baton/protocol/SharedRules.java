package dev.baton.protocol;

/**
 * Paths, prefixes and patterns that the relay and the extension must agree on. The extension gets
 * them in the generated {@code rules.ts}, which imports nothing, so code in pages can use it. Each
 * pattern must be valid both in Java and in JavaScript with the {@code u} flag.
 */
public final class SharedRules {
  /** The path of the extension's WebSocket. */
  public static final String SOCKET_PATH = "/extension";

  /** The path of a handoff's link, before its secret. */
  public static final String HANDOFF_LINK_PATH = "/h/";

  /** The path of a consent request's link, before its id. */
  public static final String CONSENT_LINK_PATH = "/allow/";

  /** The path of a pairing link, before its code. */
  public static final String PAIRING_LINK_PATH = "/pair/";

  /** The path of the relay's page for a practice handoff. */
  public static final String PRACTICE_PATH = "/practice";

  /** The path of the page that adds a device. Its secret stays in the URL's fragment. */
  public static final String DEVICE_PATH = "/device";

  /** The path of a device's WebSocket to a handoff's browser, before the link's secret. */
  public static final String HANDOFF_PIPE_PATH = "/device/socket/h/";

  /** The path of a device's WebSocket to a browser, before the browser's id. */
  public static final String BROWSER_PIPE_PATH = "/device/socket/b/";

  /** The path of the extension's WebSocket to a waiting device, before the ticket. */
  public static final String EXTENSION_PIPE_PATH = "/extension/device/";

  /** In a managed browser's copy of the extension: the file with its pairing for this start. */
  public static final String MANAGED_START_FILE = "managed/start.json";

  /** In that copy: the folder with a file for each Add a phone link, named by the link's id. */
  public static final String MANAGED_INVITATIONS_FOLDER = "managed/invitations/";

  public static final String PAIRING_CODE_PREFIX = "bp_";

  /** Both ends create handoff ids. */
  public static final String HANDOFF_ID_PREFIX = "h_";

  /** The extension masks text that looks like a console session's secret. */
  public static final String CONSOLE_SESSION_PREFIX = "bc_";

  /** The text that replaces a secret. */
  public static final String MASK = "••••";

  /** The name of a recipe's parameter, which a template puts in braces. */
  public static final String PARAMETER_NAME_PATTERN = "[\\p{L}_][\\p{L}\\p{M}\\p{N}_]{0,63}";

  /**
   * English phrases for actions that cannot be undone. The extension looks for one at the start of
   * a control's label. The relay has only URLs, selectors and form values, and looks anywhere.
   */
  public static final String IRREVERSIBLE_PHRASE_PATTERN =
      "(?:pay|buy|purchase|donate|transfer|(?:order|book) now|send|publish|confirm|approve|merge"
          + "|(?:place|complete|submit|cancel) (?:\\w+ ){0,2}(?:order|purchase|payment|booking|subscription)"
          + "|delete|remove|destroy|erase|revoke|deactivate|(?:un)?subscribe)";

  private SharedRules() {}
}
