package dev.baton.e2e.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;

/** The agent's side of a handoff; {@code reply} is the result of {@code browser_handoff}. */
public record Handoff(Agent agent, Reply reply) {
  public String id() {
    return reply.string("handoff_id");
  }

  public String link() {
    return reply.string("link");
  }

  /** The window that was prepared or handed over. */
  public AgentPage page() {
    return agent.page(reply);
  }

  /** Waits for the handoff to end, as an agent does. */
  public Reply outcome() {
    return agent.call("browser_handoff_wait", "handoff_id", id());
  }

  /**
   * The handoff's state. Tries {@code browser_pages} first, because {@code browser_handoff_wait}
   * would notify the person.
   */
  public String state() {
    return agent
        .call("browser_pages")
        .fields()
        .path("handoffs")
        .valueStream()
        .filter(handoff -> handoff.path("handoff_id").asText().equals(id()))
        .map(handoff -> handoff.path("state").asText())
        .findFirst()
        .orElseGet(() -> poll().string("state"));
  }

  /** Calls {@code browser_handoff_wait} with a timeout of zero. */
  public Reply poll() {
    return agent.call("browser_handoff_wait", "handoff_id", id(), "timeout_s", 0);
  }

  /** Waits until the handoff is in that state. The timeout allows for a reconnection. */
  public void awaitState(String state) {
    Wait.atMost(Duration.ofSeconds(50)).untilAsserted(() -> assertThat(state()).isEqualTo(state));
  }

  public Reply cancel() {
    return agent.call("browser_handoff_cancel", "handoff_id", id());
  }
}
