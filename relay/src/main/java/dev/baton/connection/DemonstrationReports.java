package dev.baton.connection;

import dev.baton.access.Browser;
import dev.baton.protocol.FromExtension;
import dev.baton.protocol.FromRelay;

/** Receives the tasks that the person demonstrates in a browser. */
public interface DemonstrationReports {
  /** The stored recipe's id, and the answer for the browser. */
  record Taught(String recipeId, FromRelay.DemonstrationSaved answer) {}

  /** Fails with a message for the person if the demonstration cannot become a recipe. */
  Taught save(Browser browser, FromExtension.SaveDemonstration demonstration);
}
