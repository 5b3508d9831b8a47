package dev.baton.stdio;

import static java.util.stream.Collectors.joining;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/**
 * Tells the relay which of a page's calls the client had no answer to when it sent the next. The
 * relay then refuses a click that was sent in ignorance of a failed fill, however long either took
 * to arrive. Only the thread that reads the client's lines uses this.
 */
final class UnansweredCalls {
  /** Bounds the header. The relay asks only about the latest fill that failed. */
  private static final int MOST_NAMED = 50;

  private record Call(String id, List<String> pageIds, CompletableFuture<?> answered) {}

  private final List<Call> calls = new ArrayList<>();

  /** Lines that arrive in one read were all sent before any of them was answered. */
  InputStream wrapInput(InputStream client) {
    return new FilterInputStream(client) {
      @Override
      public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        calls.removeIf(call -> call.answered.isDone());
        return count;
      }
    };
  }

  /**
   * Notes a line, and returns the headers to send with it.
   *
   * @param answered completes just before its answer is written
   */
  Map<String, String> add(JsonRpcLine line, CompletableFuture<?> answered) {
    List<String> pageIds = line.pageIds();
    if (pageIds.isEmpty()) {
      return Map.of();
    }
    List<Call> earlier =
        calls.stream().filter(call -> !Collections.disjoint(call.pageIds, pageIds)).toList();
    var call = new Call(UUID.randomUUID().toString(), pageIds, answered);
    calls.add(call);
    String named =
        earlier.stream()
            .skip(Math.max(0, earlier.size() - MOST_NAMED))
            .map(Call::id)
            .collect(joining(","));
    return Map.of("Baton-Call", call.id, "Baton-Unanswered", named);
  }
}
