package dev.baton.web.limits;

import dev.baton.protocol.ErrorCode;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Scheduler;
import org.jspecify.annotations.Nullable;

/**
 * Reads one request body into memory without blocking a thread. Bytes are charged as they arrive,
 * so a declared Content-Length alone takes no memory.
 */
final class BodyReader {
  private static final int KIB = 1024;

  /** The memory that any request uses until its response is written. */
  private static final int REQUEST_COST = 8 * KIB;

  /** The overhead of one chunk, which matters when a body arrives a byte at a time. */
  private static final int CHUNK_COST = 64;

  private static final RejectionResponse NO_MEMORY =
      RejectionResponse.rateLimited("The relay has no memory left for this request just now.", 1);
  private static final RejectionResponse TOO_SLOW =
      new RejectionResponse(408, ErrorCode.TIMEOUT, "The body did not arrive in time.", 0);
  private static final RejectionResponse INCOMPLETE =
      new RejectionResponse(400, ErrorCode.INVALID_ARGUMENT, "The body did not arrive whole.", 0);

  private final Request request;
  private final int maxBytes;
  private final BodyBudget.Charge charge;
  private final Consumer<Request> onComplete;
  private final Consumer<RejectionResponse> onRejection;
  private final Queue<ByteBuffer> chunks = new ArrayDeque<>();
  private Duration timeout = Duration.ZERO;
  private Scheduler.@Nullable Task deadline;
  private long length;
  private boolean finished;

  BodyReader(
      Request request,
      int maxBytes,
      BodyBudget.Charge charge,
      Consumer<Request> onComplete,
      Consumer<RejectionResponse> onRejection) {
    this.request = request;
    this.maxBytes = maxBytes;
    this.charge = charge;
    this.onComplete = onComplete;
    this.onRejection = onRejection;
  }

  void start(Duration timeout) {
    this.timeout = timeout;
    if (request.getLength() > maxBytes) {
      reject(tooLarge());
    } else if (charge.tryAdd(REQUEST_COST)) {
      read();
    } else {
      reject(NO_MEMORY);
    }
  }

  private void read() {
    for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
      RejectionResponse rejection = append(chunk);
      boolean last = chunk.isLast();
      chunk.release();
      if (rejection != null) {
        reject(rejection);
        return;
      }
      if (last) {
        finish();
        onComplete.accept(new BufferedRequest(request, chunks));
        return;
      }
    }
    if (!charge.tryWaitForMore()) {
      reject(NO_MEMORY);
      return;
    }
    if (deadline == null) {
      deadline = request.getComponents().getScheduler().schedule(this::expire, timeout);
    }
    request.demand(this::read);
  }

  private @Nullable RejectionResponse append(Content.Chunk chunk) {
    if (Content.Chunk.isFailure(chunk)) {
      return chunk.getFailure() instanceof TimeoutException ? TOO_SLOW : INCOMPLETE;
    }
    length += chunk.remaining();
    if (length > maxBytes) {
      return tooLarge();
    }
    if (!charge.tryAdd((long) chunk.remaining() + CHUNK_COST)
        || (chunk.isLast() && !charge.tryStartHandling(length))) {
      return NO_MEMORY;
    }
    chunks.add(ByteBuffer.allocate(chunk.remaining()).put(chunk.getByteBuffer()).flip());
    return null;
  }

  private RejectionResponse tooLarge() {
    return new RejectionResponse(
        413,
        ErrorCode.TOO_LARGE,
        maxBytes < KIB * KIB
            ? "A body has at most " + maxBytes / KIB + " KiB here."
            : "A body has at most %d MiB. Send a larger file to POST /v1/files."
                .formatted(maxBytes / KIB / KIB),
        0);
  }

  private synchronized void expire() {
    if (!finished) {
      request.fail(new TimeoutException());
    }
  }

  private synchronized void finish() {
    finished = true;
    if (deadline != null) {
      deadline.cancel();
    }
  }

  private void reject(RejectionResponse rejection) {
    finish();
    chunks.clear();
    charge.release();
    onRejection.accept(rejection);
  }

  /** The request with its body in memory, so that reading never blocks. */
  private static final class BufferedRequest extends Request.Wrapper {
    private final Queue<ByteBuffer> chunks;

    BufferedRequest(Request request, Queue<ByteBuffer> chunks) {
      super(request);
      this.chunks = chunks;
    }

    @Override
    public Content.Chunk read() {
      ByteBuffer chunk = chunks.poll();
      return chunk == null ? Content.Chunk.EOF : Content.Chunk.from(chunk, chunks.isEmpty());
    }

    @Override
    public void demand(Runnable reader) {
      getContext().execute(reader);
    }
  }
}
