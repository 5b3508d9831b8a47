package dev.baton.handoff;

import dev.baton.fixture.TestRelay;
import dev.baton.fixture.ToolResult;
import dev.baton.protocol.Command;
import dev.baton.protocol.HandoffOffer;
import java.util.List;
import java.util.stream.Stream;

/** A test relay with shortcuts for the agent's handoff calls. */
abstract class HandoffFixture extends TestRelay {
  ToolResult attempt(Object... arguments) {
    return agent.tryCall(
        "browser_handoff",
        Stream.concat(Stream.of("identity", "mail"), Stream.of(arguments)).toArray());
  }

  ToolResult handoff(Object... arguments) {
    return attempt(arguments).succeeded();
  }

  String newHandoff(Object... arguments) {
    return handoff(arguments).get("handoff_id");
  }

  ToolResult poll(String id) {
    return agent.call("browser_handoff_wait", "handoff_id", id, "timeout_s", 0);
  }

  String stateOf(String id) {
    return poll(id).get("state");
  }

  List<HandoffOffer> offers() {
    browser.sync();
    return browser.commands(Command.Offer.class).stream().map(Command.Offer::handoff).toList();
  }
}
