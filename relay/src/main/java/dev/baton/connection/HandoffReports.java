package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.Event;
import dev.baton.protocol.HandoffOffer;
import java.util.List;

/**
 * What a browser says, and is told on connecting, about its handoffs. Both run in a transaction.
 */
public interface HandoffReports {
  void onMoved(Browser browser, Event.HandoffMoved event);

  /** The unfinished handoffs, which from now on the browser may know of. */
  List<HandoffOffer> deliver(Browser browser);
}
