package dev.baton.e2e.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A simulated browser's pages and handoffs. It answers commands by the extension's rules. */
public final class SimulatedTabs {
  /** Called for each click that reaches a page. Running {@code answer} sends the response. */
  public interface Clicks {
    void applied(String agentId, String ref, Runnable answer);
  }

  private record Input(String pageId, String ref) {}

  public Clicks onClick = (agentId, ref, answer) -> answer.run();

  /** Called once for each handoff. */
  public Consumer<String> onOffer = handoffId -> {};

  private final SimulatedBrowser browser;
  private final Map<String, Map<String, String>> pages = new LinkedHashMap<>();
  private final Map<String, JsonNode> unfinished = new LinkedHashMap<>();
  private final Set<String> offered = new HashSet<>();
  private final Map<Long, Input> unconfirmed = new HashMap<>();
  private final Set<Input> outcomeUnknown = new HashSet<>();
  private int connection;
  private int pagesSoFar;

  SimulatedTabs(SimulatedBrowser browser) {
    this.browser = browser;
  }

  /** The ids of the handoffs that are unfinished here. */
  public List<String> handoffs() {
    return List.copyOf(unfinished.keySet());
  }

  /**
   * Reports a handoff transition such as {@code open} or {@code done}. Returns false if the handoff
   * has ended.
   */
  public boolean move(String handoffId, String move) {
    var offer = move.equals("open") ? unfinished.get(handoffId) : unfinished.remove(handoffId);
    if (offer != null) {
      browser.report(
          Map.of(
              "type",
              "handoff_moved",
              "handoffId",
              handoffId,
              "move",
              move,
              "expiresAt",
              offer.get("expiresAt")));
    }
    return offer != null;
  }

  /** Reports that the person opened a handoff and pressed Done. */
  public void pressDone(String handoffId) {
    move(handoffId, "open");
    move(handoffId, "done");
  }

  Collection<Map<String, String>> pages() {
    return pages.values();
  }

  void disconnected() {
    connection++;
    outcomeUnknown.addAll(unconfirmed.values());
    unconfirmed.clear();
  }

  void receive(JsonNode frame) {
    switch (frame.get("type").asText()) {
      case "welcome" -> {
        unfinished.keySet().retainAll(frame.get("handoffs").findValuesAsText("id"));
        frame.get("handoffs").forEach(this::acceptOffer);
      }
      case "call" ->
          run(frame.get("callId").asLong(), frame.get("agentId").asText(), frame.get("command"));
      case "delivered" -> unconfirmed.remove(frame.get("callId").asLong());
      case "handoff_ended" -> unfinished.remove(frame.get("handoffId").asText());
      default -> {}
    }
  }

  private void acceptOffer(JsonNode offer) {
    var id = offer.get("id").asText();
    if (offered.add(id)) {
      unfinished.put(id, offer);
      onOffer.accept(id);
    }
  }

  private void run(long callId, String agentId, JsonNode command) {
    var pageId = command.path("pageId").asText();
    switch (command.get("type").asText()) {
      case "open" -> {
        var id = "p" + ++pagesSoFar + browser.account.browserId();
        pages.put(
            id,
            Map.of(
                "pageId",
                id,
                "agentId",
                agentId,
                "identityId",
                command.get("identityId").asText()));
        browser.send(Map.of("type", "page_owned", "page", pages.get(id)));
        succeed(callId, view(id, agentId, "opened"));
      }
      case "close" -> {
        pages.remove(pageId);
        browser.send(Map.of("type", "page_gone", "pageId", pageId));
        succeed(callId, Map.of());
      }
      case "click" -> click(callId, agentId, new Input(pageId, command.get("ref").asText()));
      case "snapshot", "wait_for" -> {
        outcomeUnknown.removeIf(input -> input.pageId.equals(pageId));
        succeed(
            callId,
            view(pageId, agentId, command.path("find").asText(command.path("text").asText())));
      }
      case "offer" -> {
        acceptOffer(command.get("handoff"));
        succeed(callId, Map.of("notified", true));
      }
      case "withdraw" -> {
        move(command.get("handoffId").asText(), command.get("move").asText());
        succeed(callId, Map.of());
      }
      default -> throw new AssertionError("Not simulated: " + command.get("type"));
    }
  }

  private void click(long callId, String agentId, Input input) {
    if (outcomeUnknown.contains(input)) {
      var failure = Map.of("code", "outcome_unknown", "message", "Not sent again.");
      browser.send(Map.of("type", "failed", "callId", callId, "failure", failure));
      return;
    }
    unconfirmed.put(callId, input);
    var asked = connection;
    onClick.applied(
        agentId,
        input.ref,
        () -> {
          if (connection == asked) {
            succeed(callId, view(input.pageId, agentId, input.ref));
          }
        });
  }

  /**
   * A page view whose outline names the agent and the call's marker, so that a misrouted reply can
   * be detected.
   */
  private static Map<String, String> view(String pageId, String agentId, String marker) {
    var outline = "- status \"" + marker + " for " + agentId + "\"";
    return Map.of(
        "pageId",
        pageId,
        "url",
        "https://mail.example.com/inbox",
        "title",
        "Inbox",
        "snapshot",
        outline);
  }

  private void succeed(long callId, Object result) {
    browser.send(Map.of("type", "succeeded", "callId", callId, "result", result));
  }
}
