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
 * One body on its way in. It is charged as it comes, so a length that is only claimed takes
 * nothing.
 */
final class BodyReader {
  private static final int KIB = 1024;

  /** What any request holds until it is answered. */
  private static final int REQUEST_COST = 8 * KIB;

  /** Keeps a body that comes a byte at a time from being free. */
  private static final int PIECE_COST = 64;

  private static final RejectionResponse NO_ROOM =
      RejectionResponse.tooMuch("The relay has no memory left for this request just now.", 1);
  private static final RejectionResponse TOO_SLOW =
      new RejectionResponse(408, ErrorCode.TIMEOUT, "The body did not arrive in time.", 0);
  private static final RejectionResponse BROKEN =
      new RejectionResponse(400, ErrorCode.INVALID_ARGUMENT, "The body did not arrive whole.", 0);

  private final Request request;
  private final int maxBytes;
  private final BodyBudget.Charge charge;
  private final Consumer<Request> onWhole;
  private final Consumer<RejectionResponse> onRefusal;
  private final Queue<ByteBuffer> pieces = new ArrayDeque<>();
  private Duration patience = Duration.ZERO;
  private Scheduler.@Nullable Task deadline;
  private long length;
  private boolean over;

  BodyReader(
      Request request,
      int maxBytes,
      BodyBudget.Charge charge,
      Consumer<Request> onWhole,
      Consumer<RejectionResponse> onRefusal) {
    this.request = request;
    this.maxBytes = maxBytes;
    this.charge = charge;
    this.onWhole = onWhole;
    this.onRefusal = onRefusal;
  }

  void await(Duration patience) {
    this.patience = patience;
    if (request.getLength() > maxBytes) {
      refuse(tooLarge());
    } else if (charge.hold(REQUEST_COST)) {
      read();
    } else {
      refuse(NO_ROOM);
    }
  }

  private void read() {
    for (Content.Chunk chunk = request.read(); chunk != null; chunk = request.read()) {
      RejectionResponse refusal = keep(chunk);
      boolean last = chunk.isLast();
      chunk.release();
      if (refusal != null) {
        refuse(refusal);
        return;
      }
      if (last) {
        end();
        onWhole.accept(new Whole(request, pieces));
        return;
      }
    }
    if (!charge.waitForMore()) {
      refuse(NO_ROOM);
      return;
    }
    if (deadline == null) {
      deadline = request.getComponents().getScheduler().schedule(this::expire, patience);
    }
    request.demand(this::read);
  }

  private @Nullable RejectionResponse keep(Content.Chunk chunk) {
    if (Content.Chunk.isFailure(chunk)) {
      return chunk.getFailure() instanceof TimeoutException ? TOO_SLOW : BROKEN;
    }
    length += chunk.remaining();
    if (length > maxBytes) {
      return tooLarge();
    }
    if (!charge.hold((long) chunk.remaining() + PIECE_COST)
        || (chunk.isLast() && !charge.handle(length))) {
      return NO_ROOM;
    }
    pieces.add(ByteBuffer.allocate(chunk.remaining()).put(chunk.getByteBuffer()).flip());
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
    if (!over) {
      request.fail(new TimeoutException());
    }
  }

  private synchronized void end() {
    over = true;
    if (deadline != null) {
      deadline.cancel();
    }
  }

  private void refuse(RejectionResponse refusal) {
    end();
    pieces.clear();
    charge.giveBack();
    onRefusal.accept(refusal);
  }

  /** The request, with a body that never keeps its reader waiting. */
  private static final class Whole extends Request.Wrapper {
    private final Queue<ByteBuffer> pieces;

    Whole(Request request, Queue<ByteBuffer> pieces) {
      super(request);
      this.pieces = pieces;
    }

    @Override
    public Content.Chunk read() {
      ByteBuffer piece = pieces.poll();
      return piece == null ? Content.Chunk.EOF : Content.Chunk.from(piece, pieces.isEmpty());
    }

    @Override
    public void demand(Runnable reader) {
      getContext().execute(reader);
    }
  }
}
