package dev.baton.web;

import dev.baton.connection.Line;
import dev.baton.connection.Reception;
import dev.baton.protocol.Protocol;
import io.javalin.config.RoutesConfig;
import io.javalin.websocket.WsContext;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.eclipse.jetty.websocket.api.Callback;
import org.eclipse.jetty.websocket.api.Session;
import org.eclipse.jetty.websocket.api.StatusCode;

/** {@code /extension}: one browser's WebSocket. */
final class ExtensionSocket implements Line {
  static final String PATH = "/extension";

  private static final String CONVERSATION = "conversation";
  private static final Duration STRANGER_SILENCE = Duration.ofSeconds(10);
  private static final int STRANGER_FRAME_BYTES = 1024 * 1024;

  /** Only a backstop: the connection notices missing heartbeats sooner. */
  private static final Duration SILENCE = Duration.ofMinutes(3);

  private final Session session;
  private final AtomicLong unsent = new AtomicLong();

  private ExtensionSocket(Session session) {
    this.session = session;
    session.setIdleTimeout(STRANGER_SILENCE);
    session.setMaxTextMessageSize(STRANGER_FRAME_BYTES);
  }

  static void addTo(RoutesConfig routes, Reception reception, Executor threads) {
    // Jetty can report a failure from inside a send, whose caller holds locks that ending needs.
    Consumer<WsContext> end =
        context ->
            conversation(context).ifPresent(conversation -> threads.execute(conversation::end));
    routes.ws(
        PATH,
        socket -> {
          socket.onConnect(
              context ->
                  context.attribute(
                      CONVERSATION,
                      reception.accept(new ExtensionSocket(context.session), "unknown")));
          socket.onMessage(
              context ->
                  conversation(context)
                      .ifPresent(conversation -> conversation.receive(context.message())));
          socket.onBinaryMessage(end::accept);
          socket.onClose(end::accept);
          socket.onError(end::accept);
        });
  }

  private static Optional<Reception.Conversation> conversation(WsContext context) {
    return Optional.ofNullable(context.attribute(CONVERSATION));
  }

  /** A browser that stops reading is cut off before it can fill the relay's memory. */
  @Override
  public void send(String frame) {
    int size = frame.length();
    if (unsent.getAndAdd(size) > Protocol.MAX_FRAME_BYTES) {
      session.disconnect();
    } else {
      session.sendText(
          frame, Callback.from(() -> unsent.addAndGet(-size), failure -> session.disconnect()));
    }
  }

  @Override
  public void trust() {
    session.setIdleTimeout(SILENCE);
    session.setMaxTextMessageSize(Protocol.MAX_FRAME_BYTES);
  }

  @Override
  public void close() {
    if (session.isOpen()) {
      session.setIdleTimeout(STRANGER_SILENCE);
      session.close(StatusCode.NORMAL, null, Callback.NOOP);
    }
  }
}
