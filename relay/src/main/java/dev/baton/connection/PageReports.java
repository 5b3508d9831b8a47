package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.PageId;
import dev.baton.protocol.PageOwner;
import java.util.List;

/** Receives a browser's reports about its pages. Reports about another browser's are ignored. */
public interface PageReports {
  /** Sets the browser's open pages, and marks its other pages as gone. */
  void replaceAll(Browser browser, List<PageOwner> pages);

  void setOwner(Browser browser, PageOwner page);

  /** {@code leftSite} is true for a shared tab that navigated to another site. */
  void markGone(Browser browser, PageId pageId, boolean leftSite);
}
