package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.FromExtension;

/** Receives a browser's reports about the sites that agents visit. It must not block. */
public interface SiteReports {
  void onFacts(Browser browser, FromExtension.SiteFacts facts);
}
