package dev.baton.connection;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.google.common.base.Ascii;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.access.PairingStore;
import dev.baton.access.WorkspaceStore;
import dev.baton.audit.Actor;
import dev.baton.audit.Audit;
import dev.baton.audit.AuditEvent;
import dev.baton.cluster.Cluster;
import dev.baton.failure.FailureException;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Wire;
import dev.baton.store.StoreException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Handles the first frame of a new WebSocket, which pairs a browser or connects a paired one. */
public final class Handshake {
  private static final Logger LOG = LoggerFactory.getLogger(Handshake.class);

  /** The only field that a first frame has in every version of the protocol. */
  record FirstFrame(int protocol) {}

  private final AccessStores access;
  private final Connections connections;
  private final ProfileCopies copies;
  private final BrowserReports reports;
  private final Audit audit;

  public Handshake(
      AccessStores access,
      Connections connections,
      Cluster cluster,
      BrowserReports reports,
      Audit audit) {
    this.copies = new ProfileCopies(connections, cluster);
    this.access = access;
    this.connections = connections;
    this.reports = reports;
    this.audit = audit;
  }

  static FromRelay.Refused notPaired(long workspaceId) {
    return new FromRelay.Refused(
        FromRelay.Refusal.NOT_PAIRED,
        "This browser is no longer paired with the relay. Run “%s” for a new link."
            .formatted(PairingStore.commandFor(workspaceId)));
  }

  public FrameHandler accept(BrowserSocket socket, String address) {
    return new FrameHandler(socket, Actor.unauthenticated(address));
  }

  /** Receives the frames of one socket. The caller passes them one at a time. */
  public final class FrameHandler {
    private final BrowserSocket socket;
    private final Actor unauthenticated;
    private volatile boolean firstFrameReceived;
    private volatile boolean ended;
    private volatile @Nullable Connection connection;

    private FrameHandler(BrowserSocket socket, Actor unauthenticated) {
      this.socket = socket;
      this.unauthenticated = unauthenticated;
    }

    /**
     * Closes the socket if a frame cannot be parsed or stored. The browser's next hello resends its
     * pages and unacknowledged events.
     */
    public void receive(String text) {
      Connection current = connection;
      try {
        if (!firstFrameReceived) {
          firstFrameReceived = true;
          handleFirstFrame(text);
        } else if (current != null && !current.isClosed()) {
          reports.receive(current, Wire.decode(text, FromExtension.class));
        }
      } catch (JsonProcessingException e) {
        audit.recordRepeatable(
            AuditEvent.of(unauthenticated, "socket.frame").withOutcome("invalid_argument"));
        end();
      } catch (RuntimeException e) {
        fail(e);
      }
    }

    /** Closes the socket and its connection. Also called when the browser disconnects. */
    public void end() {
      ended = true;
      socket.close();
      Optional.ofNullable(connection).ifPresent(Connection::close);
    }

    private void handleFirstFrame(String text) throws JsonProcessingException {
      int protocol = Wire.decode(text, FirstFrame.class).protocol;
      if (protocol < Protocol.OLDEST_VERSION) {
        answerAndEnd(
            new FromRelay.Refused(
                FromRelay.Refusal.UPDATE_EXTENSION,
                "This extension is too old for the relay. Update the extension."));
      } else if (protocol > Protocol.VERSION) {
        answerAndEnd(
            new FromRelay.Refused(
                FromRelay.Refusal.UPDATE_RELAY,
                "The relay is too old for this extension. Update the relay."));
      } else {
        FromExtension frame = Wire.decode(text, FromExtension.class);
        if (frame instanceof FromExtension.Pair pair) {
          pair(pair.code());
        } else if (frame instanceof FromExtension.Hello hello) {
          access
              .browsers()
              .authenticate(hello.browserId(), hello.secret())
              .ifPresentOrElse(
                  browser -> handleHello(browser, hello),
                  () ->
                      answerAndEnd(
                          notPaired(
                              access
                                  .browsers()
                                  .formerWorkspaceOf(hello.browserId(), hello.secret())
                                  .orElse(WorkspaceStore.DEFAULT_ID))));
        } else {
          end();
        }
      }
    }

    private void pair(String code) {
      FromRelay answer = access.pairings().redeem(code);
      if (answer instanceof FromRelay.Paired paired) {
        audit.record(
            AuditEvent.of(Actor.browser(paired.browserId(), paired.browserName()), "browser.pair")
                .withWorkspace(access.browsers().get(paired.browserId()).workspaceId())
                .withSubject(paired.browserName()));
      }
      answerAndEnd(answer);
    }

    private void handleHello(Browser browser, FromExtension.Hello hello) {
      var unused =
          copies
              .isAnotherConnected(browser, hello.runId())
              .thenAccept(
                  inUse -> {
                    if (inUse) {
                      answerAndEnd(
                          new FromRelay.Refused(
                              FromRelay.Refusal.ALREADY_CONNECTED,
                              "Another copy of this browser profile is connected. Run “%s” to give this one a pairing of its own."
                                  .formatted(PairingStore.commandFor(browser.workspaceId()))));
                    } else if (!ended) {
                      admit(browser, hello);
                    }
                  })
              .whenComplete((done, error) -> Optional.ofNullable(error).ifPresent(this::fail));
    }

    /**
     * Registers the connection before building the welcome, so that a concurrent change is either
     * in the welcome or sent after it.
     */
    private void admit(Browser browser, FromExtension.Hello hello) {
      Connection admitted = connections.add(browser, hello, socket);
      connection = admitted;
      reports
          .buildWelcome(admitted, hello)
          .ifPresentOrElse(
              admitted::sendWelcome, () -> answerAndEnd(notPaired(browser.workspaceId())));
      if (ended) {
        admitted.close();
      } else {
        connections.onWelcomeSent(admitted);
      }
    }

    private void answerAndEnd(FromRelay answer) {
      if (answer instanceof FromRelay.Refused refused) {
        audit.recordRepeatable(
            AuditEvent.of(unauthenticated, "auth.browser")
                .withOutcome(Ascii.toLowerCase(refused.reason().name())));
      }
      socket.send(Wire.encode(answer));
      end();
    }

    private void fail(Throwable error) {
      // Every browser keeps trying while the database is away, and the health check logs that once.
      if (StoreException.Fault.findIn(error).orElse(null) != StoreException.Fault.UNREACHABLE) {
        LOG.warn("Closed a connection: {}", FailureException.failureOf(error).message());
      }
      end();
    }
  }
}
