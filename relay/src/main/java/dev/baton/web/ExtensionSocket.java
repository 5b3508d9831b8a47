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
  private static final int STRANGER_FRAME_BYTES = 1024 * 1024;

  /** What a frame, or a piece of one, holds beyond its text. */
  private static final int OVERHEAD = 256;

  /** Only a backstop: the connection notices missing heartbeats sooner. */
  private static final Duration SILENCE = Duration.ofMinutes(3);

  private final ExtensionSockets all;
  private final Handshake.Conversation conversation;
  private final MemoryBudget.Lease asStranger;
  private final MemoryBudget.Lease incoming;
  private final MemoryBudget.Lease outgoing;
  private final AtomicLong unsent = new AtomicLong();
  private List<String> pieces = new ArrayList<>();
  private long length;
  private volatile boolean heard;
  private volatile boolean trusted;
  private volatile boolean closing;

  @SuppressWarnings("NullAway.Init") // Jetty opens a socket before it calls anything else.
  private volatile Session session;

  ExtensionSocket(ExtensionSockets all, String address) {
    this.all = all;
    this.asStranger = all.strangers.leaseTo(address);
    this.incoming = all.browsers.leaseTo(this);
    this.outgoing = all.browsers.leaseTo(this);
    this.conversation = all.handshake.accept(this, address);
  }

  @Override
  public void onWebSocketOpen(Session opened) {
    session = opened;
    session.setIdleTimeout(SILENCE);
    // By way of the queue, so that a hello which waits there for a busy relay is read first.
    all.scheduler.schedule(() -> all.threads.execute(this::endIfUnheard), all.patience);
  }

  /** Pings and scraps of a frame would keep the idle timeout away for ever. */
  private void endIfUnheard() {
    if (!heard) {
      cutOff(StatusCode.POLICY_VIOLATION, "No hello in time");
    }
  }

  @Override
  public void onWebSocketPartialText(String piece, boolean last) {
    length += piece.length();
    if (length > (trusted ? Protocol.MAX_FRAME_BYTES : STRANGER_FRAME_BYTES)) {
      cutOff(StatusCode.MESSAGE_TOO_LARGE, "The frame is too large");
    } else if (!last && !(trusted ? incoming : asStranger).take(piece.length() + OVERHEAD)) {
      cutOff(StatusCode.TRY_AGAIN_LATER, "No memory for the frame just now");
    } else if (session.isOpen()) {
      pieces.add(piece);
      if (!last) {
        return;
      }
      heard = true;
      conversation.receive(takeFrame());
    }
    forgetFrame();
  }

  private String takeFrame() {
    String frame = pieces.size() == 1 ? pieces.get(0) : String.join("", pieces);
    pieces = new ArrayList<>();
    return frame;
  }

  private void forgetFrame() {
    pieces.clear();
    length = 0;
    asStranger.giveBackAll();
    incoming.giveBackAll();
  }

  @Override
  public void onWebSocketPartialBinary(ByteBuffer piece, boolean last, Callback done) {
    cutOff(StatusCode.BAD_DATA, "Frames are text");
    done.succeed();
  }

  @Override
  public void onWebSocketError(Throwable cause) {
    ended();
  }

  @Override
  public void onWebSocketClose(int status, String reason, Callback done) {
    ended();
    done.succeed();
  }

  /** Jetty can report a failure from inside a send, whose caller holds locks that ending needs. */
  private void ended() {
    asStranger.giveBackAll();
    incoming.giveBackAll();
    all.threads.execute(conversation::end);
  }

  private void cutOff(int status, String why) {
    session.close(status, why, Callback.from(session::disconnect, failure -> session.disconnect()));
  }

  /** A browser that stops reading is cut off before it can fill the relay's memory. */
  @Override
  public void send(String frame) {
    long size = (long) frame.length() + OVERHEAD;
    if (unsent.getAndAdd(size) > Protocol.MAX_FRAME_BYTES || !outgoing.take(size)) {
      session.disconnect();
      return;
    }
    Runnable gone =
        () -> {
          unsent.addAndGet(-size);
          outgoing.giveBack(size);
        };
    session.sendText(
        frame,
        Callback.from(
            gone,
            failure -> {
              gone.run();
              // A frame that came too late must not cut off the close frame, which is on its way.
              if (!closing) {
                session.disconnect();
              }
            }));
  }

  @Override
  public void trust() {
    trusted = true;
  }

  @Override
  public void close() {
    if (session.isOpen()) {
      closing = true;
      all.scheduler.schedule(session::disconnect, all.patience);
      if (all.inFlight.isShut()) {
        Runnable written = all.inFlight.addPendingWrite();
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
