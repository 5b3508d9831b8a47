package dev.baton.handoff;

import static java.util.stream.Collectors.joining;

import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.access.Identity;
import dev.baton.browsing.Page;
import dev.baton.browsing.PageStore;
import dev.baton.connection.HandoffReports;
import dev.baton.protocol.Event;
import dev.baton.protocol.HandoffId;
import dev.baton.protocol.HandoffMove;
import dev.baton.protocol.HandoffOffer;
import dev.baton.protocol.PageId;
import dev.baton.protocol.Protocol;
import dev.baton.protocol.SharedRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Applies the handoff state changes that a browser reports, for its own handoffs only. */
public final class HandoffEvents implements HandoffReports {
  private static final Pattern WELL_FORMED_ID =
      Pattern.compile(SharedRules.HANDOFF_ID_PREFIX + "\\w{8,60}");

  private final AccessStores access;
  private final HandoffStore store;
  private final HandoffEndings endings;
  private final PageStore pages;
  private final Duration defaultTtl;

  public HandoffEvents(
      AccessStores access,
      HandoffStore store,
      HandoffEndings endings,
      PageStore pages,
      Duration defaultTtl) {
    this.access = access;
    this.store = store;
    this.endings = endings;
    this.pages = pages;
    this.defaultTtl = defaultTtl;
  }

  @Override
  public void onMoved(Browser browser, Event.HandoffMoved event) {
    Optional<Page> page =
        Optional.ofNullable(event.pageId())
            .flatMap(pages::find)
            .filter(found -> found.browserId().equals(browser.id()));
    Handoff handoff = store.find(event.handoffId()).orElse(null);
    if (handoff == null) {
      if (Boolean.TRUE.equals(event.takenOver())) {
        page.ifPresent(taken -> addTakeOver(event.handoffId(), taken));
      }
    } else if (handoff.browserId().equals(browser.id()) && store.move(handoff.id(), event.move())) {
      PageId pageId =
          page.filter(found -> found.agentId().equals(handoff.agentId()))
              .map(Page::id)
              .orElse(null);
      // LOSE: the window or browser closed, or the extension reloaded. Closing the tab is DECLINE.
      boolean pageLost = event.move() == HandoffMove.LOSE || handoff.pageLost();
      boolean isAnswer = event.move() == HandoffMove.DONE || event.move() == HandoffMove.DECLINE;
      String note = isAnswer ? truncateNote(event.note()) : null;
      store.setReported(handoff.id(), pageId, pageLost, event.expiresAt(), note);
    }
  }

  private void addTakeOver(HandoffId id, Page page) {
    Identity identity = access.identities().get(page.identityId());
    if (WELL_FORMED_ID.matcher(id.value()).matches()
        && page.browserId().equals(identity.browserId())) {
      store.addTakeOver(id, page, identity, defaultTtl);
      endings.cancelIfAccessLost(id);
    }
  }

  private static @Nullable String truncateNote(@Nullable String note) {
    return note == null || note.isBlank()
        ? null
        : note.codePoints()
            .limit(Protocol.MAX_REASON_LENGTH)
            .mapToObj(Character::toString)
            .collect(joining());
  }

  @Override
  public List<HandoffOffer> takeOffersForWelcome(Browser browser) {
    store.markDelivered(browser.id());
    return store.unfinished(browser.id()).stream().map(Handoff::offer).toList();
  }
}
