package dev.baton.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A frame that the extension sends. The first is {@link Pair} or {@link Hello}. */
public sealed interface FromExtension {
  /**
   * Redeems a pairing link's code. The relay answers {@code paired} or {@code refused}, and closes.
   */
  record Pair(int protocol, String version, String code) implements FromExtension {}

  /**
   * Starts a connection. The relay applies {@code events}, replaces its list of this browser's
   * pages with {@code pages}, and answers {@code welcome}, or {@code refused} and closes.
   *
   * @param runId differs after a restart of the browser, and in a copy of its profile
   * @param devices all of this browser's devices; absent if the extension is too old for devices
   */
  record Hello(
      int protocol,
      String version,
      BrowserId browserId,
      String secret,
      String runId,
      List<PageOwner> pages,
      List<Event> events,
      @Nullable List<Device> devices)
      implements FromExtension {}

  /** The person has ended this pairing, or replaced it. The relay revokes the browser. */
  record Unpair() implements FromExtension {}

  /**
   * The heartbeat. It is also sent after the welcome, and when {@code paused} changes.
   *
   * @param sentAt the extension's own clock, which the pong echoes
   * @param paused whether the person has paused agents in this browser
   */
  record Ping(long sentAt, @Nullable Boolean paused) implements FromExtension {}

  /** A call succeeded. {@code result} has the type that its {@link Command} declares. */
  record Succeeded(long callId, JsonNode result) implements FromExtension {}

  /** A call failed. */
  record Failed(long callId, Failure failure) implements FromExtension {}

  /** An event. Those that a call causes are sent before its answer. */
  record Happened(Event event) implements FromExtension {}

  /** A page was created, or moved to another identity. Sent before any frame that names it. */
  record PageOwned(PageOwner page) implements FromExtension {}

  /**
   * The parts of a visited page that describe its site, as reduced HTML without typed values:
   * search descriptions, GET forms and the navigation's links.
   */
  record SiteFacts(PageId pageId, String url, String html) implements FromExtension {}

  /**
   * A page was closed, or released to the person.
   *
   * @param leftSite it was a shared tab, and went to another site without the agent
   */
  record PageGone(PageId pageId, @Nullable Boolean leftSite) implements FromExtension {}

  /** The person pressed Done in a practice handoff. Sent only to a relay that asked for one. */
  record PracticeDone() implements FromExtension {}

  /**
   * All of this browser's devices. Sent only to a relay whose welcome has {@code servesDevices}.
   */
  record DevicesChanged(List<Device> devices) implements FromExtension {}

  /**
   * Asks the relay to make a recipe of what the person demonstrated. It holds typed values, so the
   * relay must not store or log it. Sent only to a relay whose welcome has {@code
   * acceptsDemonstrations}.
   *
   * @param id repeated in the answer
   * @param wordings the task's name, then other ways to phrase it
   * @param given the values that vary
   * @param fixed the typed values that the person wants the recipe to keep
   * @param offersSignIn whether the last page offered a sign-in
   */
  record SaveDemonstration(
      String id,
      List<String> wordings,
      List<Journal.Entry> entries,
      List<VaryingValue> given,
      List<String> fixed,
      boolean offersSignIn)
      implements FromExtension {
    @Override
    public String toString() {
      return "a demonstration of " + entries.size() + " entries";
    }
  }

  /** The person has used a managed browser's window, so the browser is not idle. */
  record InUse() implements FromExtension {}

  /** Asks for a host name's addresses. Only a managed browser gets an answer. */
  record LookUpHost(String host) implements FromExtension {}

  /** A value of a demonstration, and the name of the parameter that replaces it. */
  record VaryingValue(String name, String value) {}
}
