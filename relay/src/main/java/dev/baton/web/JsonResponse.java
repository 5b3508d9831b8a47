package dev.baton.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Failure;
import dev.baton.protocol.Wire;
import io.javalin.http.Context;
import java.io.EOFException;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.UnsupportedCharsetException;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.http.HttpException;

/** Writes JSON responses. An error has the same shape as a tool's error. */
final class JsonResponse {
  private JsonResponse() {}

  static void send(Context context, int status, Object body) {
    context
        .status(status)
        .contentType("application/json")
        .result(Wire.encode(body).getBytes(UTF_8));
  }

  static void fail(Context context, int status, ErrorCode code, String message) {
    send(context, status, Map.of("error", Failure.of(code, message)));
  }

  static void fail(Exception thrown, Context context) {
    if (Throwables.getCausalChain(thrown).stream().anyMatch(JsonResponse::isClientError)) {
      fail(
          context,
          400,
          ErrorCode.INVALID_ARGUMENT,
          "The request did not arrive whole and readable.");
      return;
    }
    Failure failure = FailureException.failureOf(thrown);
    if (failure.code() == ErrorCode.RATE_LIMITED) {
      context.header("Retry-After", "60");
    }
    fail(context, statusOf(failure.code()), failure.code(), failure.message());
  }

  /** Whether the client disconnected, stalled or sent a malformed request, which is not logged. */
  private static boolean isClientError(Throwable cause) {
    return cause instanceof EOFException
        || cause instanceof ClosedChannelException
        || cause instanceof TimeoutException
        || cause instanceof HttpException
        || cause instanceof UnsupportedCharsetException
        || cause instanceof IllegalCharsetNameException;
  }

  static int statusOf(ErrorCode code) {
    return switch (code) {
      case FORBIDDEN -> 403;
      case ENVELOPE_NOT_FOUND -> 404;
      case TOO_LARGE -> 413;
      case RATE_LIMITED -> 429;
      case INTERNAL_ERROR -> 500;
      case EMBEDDER_UNAVAILABLE, SYNTH_UNAVAILABLE -> 503;
      default -> 400;
    };
  }
}
