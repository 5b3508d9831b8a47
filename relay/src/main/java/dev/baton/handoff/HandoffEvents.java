package dev.baton.handoff;

import static java.util.stream.Collectors.joining;

import dev.baton.access.Browser;
import dev.baton.browsing.Page;
import dev.baton.browsing.Pages;
import dev.baton.connection.HandoffReports;
import dev.baton.protocol.Event;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.PageId;
import dev.baton.protocol.Protocol;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the moves that a browser makes on its own handoffs. */
public final class HandoffEvents implements HandoffReports {
  private final HandoffStore store;
  private final Pages pages;

  public HandoffEvents(HandoffStore store, Pages pages) {
    this.store = store;
    this.pages = pages;
  }

  @Override
  public void moved(Browser browser, Event.HandoffMoved event) {
    Handoff handoff =
        store
            .find(event.handoffId())
            .filter(found -> found.browserId().equals(browser.id()))
            .orElse(null);
    if (handoff == null || !store.move(handoff.id(), event.move())) {
      return;
    }
    PageId pageId =
        Optional.ofNullable(event.pageId())
            .flatMap(pages::find)
            .filter(
                page ->
                    page.browserId().equals(browser.id())
                        && page.agentId().equals(handoff.agentId()))
            .map(Page::id)
            .orElse(null);
    boolean pageLost =
        event.move() == HandoffMove.LOSE || (handoff.pageLost() && event.pageId() == null);
    String note = event.move() == HandoffMove.DECLINE ? shortened(event.note()) : null;
    store.setReported(handoff.id(), pageId, pageLost, event.expiresAt(), note);
  }

  private static @Nullable String shortened(@Nullable String note) {
    return note == null || note.isBlank()
        ? null
        : note.codePoints()
            .limit(Protocol.MAX_REASON_LENGTH)
            .mapToObj(Character::toString)
            .collect(joining());
  }

  @Override
  public List<HandoffOffer> deliver(Browser browser) {
    store.markDelivered(browser.id());
    return store.unfinished(browser.id()).stream().map(Handoff::offer).toList();
  }
}
