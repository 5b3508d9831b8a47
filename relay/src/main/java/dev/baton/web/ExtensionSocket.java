package dev.baton.web;

import dev.baton.connection.BrowserSocket;
import dev.baton.connection.Handshake;
import dev.baton.protocol.Protocol;
import dev.baton.web.limits.MemoryBudget;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** One browser's WebSocket. It is public only because Jetty calls it by reflection. */
public final class ExtensionSocket implements BrowserSocket, Session.Listener.AutoDemanding {
  private static final int MAX_ANONYMOUS_FRAME_BYTES = 1024 * 1024;

  /** The memory that a frame or fragment uses in addition to its text. */
  private static final int FRAME_OVERHEAD_BYTES = 256;

  /** Only a fallback: the connection notices missing heartbeats sooner. */
  private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(3);

  private final ExtensionSockets shared;
  private final Handshake.FrameHandler frameHandler;
  private final MemoryBudget.Lease anonymousIncoming;
  private final MemoryBudget.Lease incoming;
  private final MemoryBudget.Lease outgoing;
  private final AtomicLong unsentBytes = new AtomicLong();
  private List<String> fragments = new ArrayList<>();
  private long length;
  private volatile boolean receivedFrame;
  private volatile boolean trusted;
  private volatile boolean closing;

  @SuppressWarnings("NullAway.Init") // Jetty opens a socket before it calls anything else.
  private volatile Session session;

  ExtensionSocket(ExtensionSockets shared, String address) {
    this.shared = shared;
    this.anonymousIncoming = shared.anonymousFrames.newLease(address);
    this.incoming = shared.browserFrames.newLease(this);
    this.outgoing = shared.browserFrames.newLease(this);
    this.frameHandler = shared.handshake.accept(this, address);
  }

  @Override
  public void onWebSocketOpen(Session opened) {
    session = opened;
    session.setIdleTimeout(IDLE_TIMEOUT);
    // Runs through the pool's queue, so that a hello already queued on a busy relay is read first.
    shared.scheduler.schedule(
        () -> shared.threads.execute(this::closeIfNoFrameReceived), shared.helloTimeout);
  }

  /** The idle timeout is not enough, because pings and fragments reset it. */
  private void closeIfNoFrameReceived() {
    if (!receivedFrame) {
      closeAndDisconnect(StatusCode.POLICY_VIOLATION, "No hello in time");
    }
  }

  @Override
  public void onWebSocketPartialText(String fragment, boolean last) {
    length += fragment.length();
    if (length > (trusted ? Protocol.MAX_FRAME_BYTES : MAX_ANONYMOUS_FRAME_BYTES)) {
      closeAndDisconnect(StatusCode.MESSAGE_TOO_LARGE, "The frame is too large");
    } else if (!last
        && !(trusted ? incoming : anonymousIncoming)
            .tryAcquire(fragment.length() + FRAME_OVERHEAD_BYTES)) {
      closeAndDisconnect(StatusCode.TRY_AGAIN_LATER, "No memory for the frame just now");
    } else if (session.isOpen()) {
      fragments.add(fragment);
      if (!last) {
        return;
      }
      receivedFrame = true;
      frameHandler.receive(joinFragments());
    }
    discardFrame();
  }

  private String joinFragments() {
    String frame = fragments.size() == 1 ? fragments.get(0) : String.join("", fragments);
    fragments = new ArrayList<>();
    return frame;
  }

  private void discardFrame() {
    fragments.clear();
    length = 0;
    anonymousIncoming.releaseAll();
    incoming.releaseAll();
  }

  @Override
  public void onWebSocketPartialBinary(ByteBuffer fragment, boolean last, Callback done) {
    closeAndDisconnect(StatusCode.BAD_DATA, "Frames are text");
    done.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    onEnded();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback done) {
    onEnded();
    done.succeed();
  }

  /**
   * Ends the frameHandler on another thread: Jetty can report a failure from inside a send, whose
   * caller holds locks that ending needs.
   */
  private void onEnded() {
    anonymousIncoming.releaseAll();
    incoming.releaseAll();
    shared.threads.execute(frameHandler::end);
  }

  private void closeAndDisconnect(int status, String reason) {
    session.close(
        status, reason, Callback.from(session::disconnect, failure -> session.disconnect()));
  }

  /** A browser that stops reading is disconnected before it can fill the relay's memory. */
  @Override
  public void send(String frame) {
    long size = (long) frame.length() + FRAME_OVERHEAD_BYTES;
    if (unsentBytes.getAndAdd(size) > Protocol.MAX_FRAME_BYTES || !outgoing.tryAcquire(size)) {
      session.disconnect();
      return;
    }
    Runnable release =
        () -> {
          unsentBytes.addAndGet(-size);
          outgoing.release(size);
        };
    session.sendText(
        frame,
        Callback.from(
            release,
            failure -> {
              release.run();
              // A send that fails during closing must not abort the pending close frame.
              if (!closing) {
                session.disconnect();
              }
            }));
  }

  @Override
  public void markAuthenticated() {
    trusted = true;
  }

  @Override
  public void close() {
    if (session.isOpen()) {
      closing = true;
      shared.scheduler.schedule(session::disconnect, shared.helloTimeout);
      if (shared.inFlight.isShuttingDown()) {
        Runnable written = shared.inFlight.addPendingWrite();
        session.close(
            StatusCode.SHUTDOWN,
            "The relay is stopping",
            Callback.from(written, failure -> written.run()));
      } else {
        session.close(StatusCode.NORMAL, null, Callback.NOOP);
      }
    }
  }
}
