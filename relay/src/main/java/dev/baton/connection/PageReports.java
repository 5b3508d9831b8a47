package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import java.util.List;

/** What a browser says about its pages. It is believed only about its own. */
public interface PageReports {
  /** These are all its pages; any other is gone. */
  void replaceAll(Browser browser, List<PageOwner> pages);

  void setOwner(Browser browser, PageOwner page);

  /** With {@code leftSite}, it was a shared tab that went to another site. */
  void markGone(Browser browser, PageId pageId, boolean leftSite);
}
