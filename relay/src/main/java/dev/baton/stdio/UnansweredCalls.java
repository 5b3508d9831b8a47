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
 * Tells the relay which of a page's calls had no response yet when the client sent the next one.
 * The relay can then refuse a click that the agent sent before it saw that a fill failed, whatever
 * the network delay. Only the thread that reads the client's lines uses this class.
 */
final class UnansweredCalls {
  /** Limits the header's size. The relay needs only the latest fill that failed. */
  private static final int MAX_LISTED_IDS = 50;

  private record Call(String id, List<String> pageIds, CompletableFuture<?> answered) {}

  private final List<Call> calls = new ArrayList<>();

  /**
   * Drops answered calls only after each read, since lines that arrive in one read were all sent
   * before any of them was answered.
   */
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
   * Records a line, and returns the headers to send with it.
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
    String ids =
        earlier.stream()
            .skip(Math.max(0, earlier.size() - MAX_LISTED_IDS))
            .map(Call::id)
            .collect(joining(","));
    return Map.of("Baton-Call", call.id, "Baton-Unanswered", ids);
  }
}
