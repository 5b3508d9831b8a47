package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame that the relay sends. */
public sealed interface FromRelay {
  /** The credentials of a newly paired browser. */
  record Paired(BrowserId browserId, String secret, String browserName) implements FromRelay {}

  /**
   * Rejects a pair or a hello, or ends a revoked browser's connection. {@code message} is for the
   * person.
   */
  record Refused(Refusal reason, String message) implements FromRelay {}

  /** Why a connection was refused. */
  enum Refusal {
    LINK_UNKNOWN,
    LINK_USED,
    LINK_EXPIRED,
    UPDATE_EXTENSION,
    UPDATE_RELAY,
    /** The browser was revoked, or its secret is wrong. */
    NOT_PAIRED,
    /** Another run of this profile still answers heartbeats. */
    ALREADY_CONNECTED
  }

  /**
   * Accepts a hello.
   *
   * @param publicUrl the address that links start with, without a trailing slash
   * @param addresses all of the relay's own origins, which agents may not open
   * @param idlePageMs how long an unused page is kept
   * @param acknowledged the highest event number that the relay has applied
   * @param handoffs every unfinished handoff of this browser; all others have ended
   * @param servesDevices absent if the relay is too old for devices
   * @param acceptsDemonstrations absent if the relay is too old to learn from the person
   */
  record Welcome(
      int protocol,
      long now,
      String browserName,
      String workspaceName,
      String publicUrl,
      @Nullable List<String> addresses,
      long idlePageMs,
      long acknowledged,
      Roster roster,
      List<HandoffOffer> handoffs,
      @Nullable Boolean servesDevices,
      @Nullable Boolean acceptsDemonstrations)
      implements FromRelay {}

  /** Answers a ping, with the relay's clock. */
  record Pong(long sentAt, long now) implements FromRelay {}

  /** Asks for a ping now, to learn whether this run of the browser is still alive. */
  record Probe() implements FromRelay {}

  /**
   * Runs a command for an agent. The extension answers by {@code deadline}, and sends no input
   * after that time.
   */
  record Call(long callId, AgentId agentId, long sentAt, long deadline, Command<?> command)
      implements FromRelay {}

  /** Stops a call before its next input. The call is still answered. */
  record Cancel(long callId) implements FromRelay {}

  /**
   * Confirms that the agent has received the result of this call's input. If the connection ends
   * before this frame, the extension refuses an identical input until the agent has read the page.
   */
  record Delivered(long callId) implements FromRelay {}

  /** The relay has stored every event up to {@code number}. */
  record Acknowledged(long number) implements FromRelay {}

  /** Replaces the roster. Sent before any call that depends on the change. */
  record RosterChanged(Roster roster) implements FromRelay {}

  /**
   * The relay has ended a handoff by itself. If the handoff was opened, the person keeps the tab.
   */
  record HandoffEnded(HandoffId handoffId) implements FromRelay {}

  /** Somebody pressed the button on a handoff's link page in another browser. */
  record BringUp(HandoffId handoffId) implements FromRelay {}

  /**
   * Somebody pressed the button on a consent request's link page. Sent only to a managed browser.
   */
  record ShowConsent(String requestId) implements FromRelay {}

  /** The operator asks for a practice handoff: the banner on the relay's page, with no agent. */
  record Practice() implements FromRelay {}

  /**
   * A device has opened the first socket of a pipe. The extension opens the second, at {@link
   * SharedRules#EXTENSION_PIPE_PATH}. Sent only to an extension whose hello has {@code devices}.
   *
   * @param ticket random, and valid once
   */
  record DeviceWaiting(String ticket) implements FromRelay {}

  /**
   * Answers a managed browser's question for a host name.
   *
   * @param addresses empty if the name was not found
   */
  record HostAddresses(String host, List<String> addresses) implements FromRelay {}

  /**
   * A demonstration became a recipe.
   *
   * @param steps each step in plain words, after its number
   * @param warnings what the recipe cannot reproduce, or may get wrong
   */
  record DemonstrationSaved(String id, String title, List<String> steps, List<String> warnings)
      implements FromRelay {}

  /** A demonstration did not become a recipe. {@code message} is for the person. */
  record DemonstrationRefused(String id, String message) implements FromRelay {}
}
