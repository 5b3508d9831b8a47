package dev.baton.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.baton.tools.CallRouter;
import dev.baton.tools.CallerContext;
import dev.baton.tools.Reply;
import dev.baton.tools.Tool;
import io.modelcontextprotocol.common.McpTransportContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Carries the {@link CallerContext} through either of the SDK's servers to the dispatcher. */
final class SdkContext {
  private static final String KEY = CallerContext.class.getName();

  private SdkContext() {}

  static McpTransportContext of(CallerContext caller) {
    return McpTransportContext.create(Map.of(KEY, caller));
  }

  static Mono<Reply> dispatch(
      McpTransportContext context,
      CallRouter calls,
      Tool tool,
      @Nullable Map<String, Object> arguments) {
    var caller = (CallerContext) context.get(KEY);
    return Mono.fromFuture(calls.call(tool, caller, requireNonNullElse(arguments, Map.of())));
  }
}
