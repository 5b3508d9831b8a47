package dev.baton.e2e.harness;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One of an agent's pages. Calls tools with its {@code page_id} filled in. */
public final class AgentPage {
  private final Agent agent;
  private final String id;
  private @Nullable Reply latest;

  AgentPage(Agent agent, String id) {
    this.agent = agent;
    this.id = id;
  }

  AgentPage(Agent agent, Reply reply) {
    this(agent, reply.string("page_id"));
    latest = reply;
  }

  public String id() {
    return id;
  }

  /** The latest successful reply, which at first is the reply that opened the page. */
  public Reply latest() {
    return Optional.ofNullable(latest).orElseThrow();
  }

  /** Calls a tool on this page, which must succeed. */
  public Reply call(String tool, Object... arguments) {
    latest = attempt(tool, arguments).succeeded();
    return latest;
  }

  /** Calls a tool on this page, which may fail. */
  public Reply attempt(String tool, Object... arguments) {
    return agent.attempt(tool, Agent.appendArgument("page_id", id, arguments));
  }

  /** Starts an {@link #attempt} on another thread. */
  public CompletableFuture<Reply> begin(String tool, Object... arguments) {
    return agent.begin(tool, Agent.appendArgument("page_id", id, arguments));
  }

  /**
   * The ref of {@code node}, such as {@code button "Save"}: from the latest reply, or a snapshot.
   */
  public String ref(String node) {
    return Optional.ofNullable(latest)
        .flatMap(reply -> reply.findRef(node))
        .orElseGet(() -> call("browser_snapshot").ref(node));
  }

  public String snapshot() {
    return call("browser_snapshot").snapshot();
  }

  /** Clicks a ref or a locator. */
  public Reply click(String ref) {
    return call("browser_click", "ref", ref);
  }

  /** Fills a ref or a locator. */
  public Reply fill(String ref, String value) {
    return call("browser_fill", "ref", ref, "value", value);
  }

  public Reply navigate(String url) {
    return call("browser_navigate", "url", url);
  }
}
