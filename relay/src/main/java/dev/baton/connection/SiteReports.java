package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.FromExtension;

/**
 * What a browser says about the sites that agents visit. Taking it in must not hold up the line.
 */
public interface SiteReports {
  void onFacts(Browser browser, FromExtension.SiteFacts facts);
}
