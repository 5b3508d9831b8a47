package dev.baton.doctor;

import dev.baton.notify.WebhookStatus;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The data from the database that the other checks need.
 *
 * @param refusals why browsers were refused in the last day
 */
record StoredState(
    Map<String, String> settings,
    List<PairedBrowser> browsers,
    List<String> agents,
    List<String> agentsWithoutBrowser,
    List<String> refusals,
    List<WebhookStatus> webhooks,
    List<String> relayUrls) {
  static final StoredState NONE =
      new StoredState(Map.of(), List.of(), List.of(), List.of(), List.of(), List.of(), List.of());

  record PairedBrowser(
      String name,
      boolean connected,
      @Nullable String extensionVersion,
      boolean managed,
      @Nullable String startFailure) {}
}
