package dev.baton.tools;

import com.google.common.collect.Lists;
import dev.baton.access.Role;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A tool's definition, independent of any MCP library. The {@link Dispatcher} runs it. */
public record Tool(
    String name,
    String description,
    Effect effect,
    Role role,
    Scope scope,
    List<Parameter> parameters,
    Handler handler) {
  /** What a call refers to. The dispatcher checks that the agent has access to it. */
  enum Scope {
    /** A workspace: the one named, else that of a page that is named, else the agent's first. */
    WORKSPACE,
    PAGE,
    HANDOFF,
    /** An envelope, and a page if one is named. */
    ENVELOPE
  }

  /**
   * Runs a call that has passed the dispatcher's checks. It may throw a failure, or complete with
   * one.
   */
  interface Handler {
    CompletableFuture<Reply> run(ToolCall call);
  }

  static Tool inWorkspace(
      String name,
      Effect effect,
      Role role,
      String description,
      Handler handler,
      Parameter... parameters) {
    return new Tool(
        name,
        description,
        effect,
        role,
        Scope.WORKSPACE,
        Stream.concat(Stream.of(parameters), Stream.of(Parameter.IN_WORKSPACE)).toList(),
        handler);
  }

  static Tool onPage(
      String name, Effect effect, String description, Handler handler, Parameter... parameters) {
    return new Tool(
        name,
        description,
        effect,
        Role.EDIT,
        Scope.PAGE,
        Lists.asList(Parameter.PAGE_ID, parameters),
        handler);
  }

  static Tool onHandoff(
      String name, Effect effect, String description, Handler handler, Parameter... parameters) {
    return new Tool(
        name,
        description,
        effect,
        Role.VIEW,
        Scope.HANDOFF,
        Lists.asList(Parameter.HANDOFF_ID, parameters),
        handler);
  }

  static Tool onEnvelope(
      String name,
      Effect effect,
      Role role,
      String description,
      Handler handler,
      Parameter... parameters) {
    return new Tool(name, description, effect, role, Scope.ENVELOPE, List.of(parameters), handler);
  }

  Role requiredRole(Arguments arguments) {
    return parameters.stream()
            .anyMatch(
                parameter ->
                    parameter.hasTrait(Parameter.Trait.NEEDS_EDIT)
                        && arguments.flag(parameter.name()))
        ? Role.EDIT
        : role;
  }

  /** Whether the tool waits for something that a later call may cause, and so must not block it. */
  boolean isWait() {
    return parameters.stream().anyMatch(parameter -> parameter.name().equals("timeout_s"));
  }

  public Map<String, Object> schema() {
    return Parameter.schemaOf(parameters);
  }
}
