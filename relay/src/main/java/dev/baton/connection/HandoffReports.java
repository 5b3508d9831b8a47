package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.Event;
import dev.baton.protocol.HandoffOffer;
import java.util.List;

/** Exchanges handoff state with a browser. Both methods are called in a transaction. */
public interface HandoffReports {
  void onMoved(Browser browser, Event.HandoffMoved event);

  /** Returns the browser's unfinished handoffs for its welcome, and marks them as delivered. */
  List<HandoffOffer> takeOffersForWelcome(Browser browser);
}
