package dev.baton.web;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.baton.access.Agent;
import dev.baton.access.AgentStore;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.tools.RestCalls;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.CharConversionException;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/** The tools that an agent can also call with a plain POST, their arguments as a JSON object. */
public record ToolRoutes(AgentStore agents, RestCalls calls) implements Routes {
  private static final Map<String, String> TOOLS =
      Map.of("/v1/ask", "ask", "/v1/outcomes", "report_outcome");
  private static final int MAX_BODY_BYTES = 64 * 1024;
  private static final ObjectReader ARGUMENTS =
      new ObjectMapper()
          .readerFor(new TypeReference<Map<String, Object>>() {})
          .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  @Override
  public void addTo(RoutesConfig routes) {
    TOOLS.forEach((path, tool) -> routes.post(path, context -> call(tool, context)));
  }

  private void call(String tool, Context context) throws IOException {
    Agent agent = agents.authenticate(context.header("Authorization")).orElse(null);
    if (agent == null) {
      context.header("WWW-Authenticate", "Bearer");
      JsonResponse.fail(context, 401, ErrorCode.FORBIDDEN, AgentStore.BAD_TOKEN);
      return;
    }
    Map<String, Object> arguments = read(context);
    context.future(
        () -> calls.call(tool, agent, arguments).thenAccept(result -> send(context, result)));
  }

  private static Map<String, Object> read(Context context) throws IOException {
    byte[] body = context.req().getInputStream().readNBytes(MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new FailureException(ErrorCode.TOO_LARGE, "The body has at most 64 KiB.");
    }
    try {
      Map<String, Object> arguments = ARGUMENTS.readValue(body);
      return arguments == null ? Map.of() : arguments;
    } catch (JsonProcessingException | CharConversionException e) {
      throw FailureException.invalid(
          "The body must be one JSON object, with the tool's arguments.");
    }
  }

  private static void send(Context context, RestCalls.Result result) {
    int status = 200;
    if (result.failed() && result.fields().get("error") instanceof Map<?, ?> error) {
      status =
          JsonResponse.statusOf(
              ErrorCode.valueOf(String.valueOf(error.get("code")).toUpperCase(Locale.ROOT)));
      if (error.get("retry_after") instanceof Number seconds) {
        context.header("Retry-After", seconds.toString());
      }
    }
    JsonResponse.send(context, status, result.fields());
  }
}
