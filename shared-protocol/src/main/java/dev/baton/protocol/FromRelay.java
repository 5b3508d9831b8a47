package dev.baton.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame that the relay sends. */
public sealed interface FromRelay {
  /** The credentials of a newly paired browser. */
  record Paired(BrowserId browserId, String secret, String browserName) implements FromRelay {}

  /**
   * Turns down a pair or a hello, or ends a revoked browser's connection. {@code message} is for
   * the person.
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
   * @param addresses every origin under which the relay knows itself; agents are kept from each
   * @param idlePageMs how long an unused page is kept
   * @param acknowledged the highest event number that the relay has applied
   * @param handoffs every unfinished handoff of this browser; any other is over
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
      List<HandoffOffer> handoffs)
      implements FromRelay {}

  /** Answers a ping, with the relay's clock. */
  record Pong(long sentAt, long now) implements FromRelay {}

  /** Asks for a ping now, to learn whether this run of the browser is still alive. */
  record Probe() implements FromRelay {}

  /**
   * Runs a command for an agent. It is answered by {@code deadline}, and sends no input after it.
   */
  record Call(long callId, AgentId agentId, long sentAt, long deadline, Command<?> command)
      implements FromRelay {}

  /** Stops a call before its next input. The call is still answered. */
  record Cancel(long callId) implements FromRelay {}

  /**
   * The agent has been told what came of this call's input. If the connection ends before this, the
   * extension refuses an identical input until the page has been looked at.
   */
  record Delivered(long callId) implements FromRelay {}

  /** Every event up to {@code number} is stored. */
  record Acknowledged(long number) implements FromRelay {}

  /** Replaces the roster. Sent before any call that depends on the change. */
  record RosterChanged(Roster roster) implements FromRelay {}

  /** The relay has ended a handoff by itself. An opened tab stays the person's. */
  record HandoffEnded(HandoffId handoffId) implements FromRelay {}

  /** Somebody pressed the button on a handoff's link page in another browser. */
  record BringUp(HandoffId handoffId) implements FromRelay {}

  /** The operator asks for a practice handoff: the banner on the relay's page, with no agent. */
  record Practice() implements FromRelay {}
}
