package dev.baton.handoff;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.baton.connection.BrowserSocket;
import dev.baton.connection.Handshake;
import dev.baton.fixture.SimulatedBrowser;
import dev.baton.protocol.Command;
import dev.baton.protocol.Event;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.HandoffState;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.Result;
import dev.baton.protocol.Wire;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** A model of the extension's handoff logic. Frames are queued until a test exchanges them. */
final class ModelBrowser {
  /** Its unfinished handoffs. */
  final Map<HandoffId, HandoffState> states = new LinkedHashMap<>();

  final Set<HandoffId> donePressed = new HashSet<>();
  private final Set<HandoffId> seen = new HashSet<>();
  private final Map<HandoffId, HandoffOffer> offers = new HashMap<>();
  private final List<Event> events = new ArrayList<>();
  private final List<PageOwner> pages = new ArrayList<>();
  private final FromRelay.Paired pairing;
  private final Queue<FromExtension> toRelay = new ArrayDeque<>();
  private Queue<String> toBrowser = new ArrayDeque<>();
  private Handshake.FrameHandler frameHandler;
  private long acknowledged;

  ModelBrowser(FromRelay.Paired pairing) {
    this.pairing = pairing;
  }

  /** Drops the queued frames in both directions. */
  void disconnect() {
    if (frameHandler != null) {
      frameHandler.end();
    }
    frameHandler = null;
    toRelay.clear();
    toBrowser = new ArrayDeque<>();
  }

  void connect(Handshake handshake) {
    disconnect();
    Queue<String> frames = toBrowser;
    frameHandler =
        handshake.accept(
            new BrowserSocket() {
              @Override
              public void send(String frame) {
                frames.add(frame);
              }

              @Override
              public void markAuthenticated() {}

              @Override
              public void close() {}
            },
            "model");
    toRelay.add(
        new FromExtension.Hello(
            Protocol.VERSION,
            "test",
            pairing.browserId(),
            pairing.secret(),
            "run",
            List.copyOf(pages),
            List.copyOf(events.subList((int) acknowledged, events.size())),
            null));
  }

  /** Passes one frame each way. False if there was none. */
  boolean exchange() {
    boolean any = frameHandler != null && !(toRelay.isEmpty() && toBrowser.isEmpty());
    if (any && !toRelay.isEmpty()) {
      frameHandler.receive(Wire.encode(toRelay.remove()));
    }
    if (any && !toBrowser.isEmpty()) {
      try {
        receive(Wire.decode(toBrowser.remove(), FromRelay.class));
      } catch (JsonProcessingException e) {
        throw new UncheckedIOException(e);
      }
    }
    return any;
  }

  void repeatEvent(int pick) {
    if (!events.isEmpty()) {
      toRelay.add(new FromExtension.Happened(events.get(pick % events.size())));
    }
  }

  void move(HandoffId id, HandoffMove move) {
    Optional.ofNullable(states.get(id))
        .flatMap(state -> state.after(move))
        .ifPresent(
            next -> {
              states.compute(id, (key, before) -> next.ended() ? null : next);
              if (next == HandoffState.DONE) {
                donePressed.add(id);
              }
              HandoffOffer offer = offers.get(id);
              events.add(
                  new Event(
                      events.size() + 1L,
                      new Event.HandoffMoved(
                          id,
                          move,
                          move == HandoffMove.LOSE ? null : offer.pageId(),
                          offer.expiresAt(),
                          null,
                          null)));
              repeatEvent(events.size() - 1);
            });
  }

  private void receive(FromRelay frame) {
    if (frame instanceof FromRelay.Welcome welcome) {
      acknowledged = welcome.acknowledged();
      states.keySet().retainAll(welcome.handoffs().stream().map(HandoffOffer::id).toList());
      welcome.handoffs().forEach(this::adopt);
    } else if (frame instanceof FromRelay.Acknowledged ack) {
      acknowledged = Math.max(acknowledged, ack.number());
    } else if (frame instanceof FromRelay.HandoffEnded ended) {
      states.remove(ended.handoffId());
    } else if (frame instanceof FromRelay.Call call) {
      Object result = perform(call);
      toRelay.add(new FromExtension.Succeeded(call.callId(), Wire.encodeResult(result)));
    }
  }

  private Object perform(FromRelay.Call call) {
    if (call.command() instanceof Command.Offer offer) {
      adopt(offer.handoff());
      return new Result.Offered(true);
    } else if (call.command() instanceof Command.Withdraw withdraw) {
      move(withdraw.handoffId(), withdraw.move());
    } else if (call.command() instanceof Command.ListPages) {
      return new Result.Pages(List.of());
    } else if (call.command() instanceof Command.Prepare prepare) {
      var page =
          new PageOwner(
              requireNonNullElse(prepare.pageId(), new PageId("p" + pages.size())),
              call.agentId(),
              prepare.identityId());
      pages.add(page);
      toRelay.add(new FromExtension.PageOwned(page));
      return SimulatedBrowser.view(page.pageId(), "https://example.com/");
    }
    return new Result.Empty();
  }

  private void adopt(HandoffOffer offer) {
    offers.put(offer.id(), offer);
    if (seen.add(offer.id()) || states.get(offer.id()) == HandoffState.PREPARED) {
      states.put(offer.id(), offer.state());
    }
  }
}
