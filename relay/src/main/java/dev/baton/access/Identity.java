package dev.baton.access;

import static java.util.stream.Collectors.joining;

import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.IdentityId;
import dev.baton.url.Site;
import dev.baton.url.WebUrl;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A person's signed-in presence on one site in one browser.
 *
 * @param browserId null until the first browser pairs into the workspace, and gets this identity
 * @param sites the main site first
 */
public record Identity(
    IdentityId id,
    String name,
    long workspaceId,
    @Nullable BrowserId browserId,
    List<Site> sites,
    State state) {
  /** Whether agents may use it. */
  public enum State {
    ACTIVE,
    DISABLED,
    REMOVED
  }

  public boolean active() {
    return state == State.ACTIVE;
  }

  public String origin() {
    return sites.get(0).origin().origin();
  }

  public List<String> origins() {
    return sites.stream().map(site -> site.origin().origin()).toList();
  }

  public boolean covers(WebUrl url) {
    return specificity(url) > 0;
  }

  /** The host length of the most specific site that covers {@code url}, or 0 if none does. */
  int specificity(WebUrl url) {
    return sites.stream()
        .filter(site -> site.covers(url))
        .mapToInt(site -> site.host().length())
        .max()
        .orElse(0);
  }

  public Identity requireActive() {
    if (!active()) {
      throw new FailureException(
          ErrorCode.IDENTITY_INACTIVE,
          "The identity " + name + " is disabled. Only the relay's operator can enable it.");
    }
    return this;
  }

  public void requireCovers(WebUrl url) {
    if (!covers(url)) {
      throw new FailureException(
          ErrorCode.OUTSIDE_IDENTITY,
          "The identity %s covers %s, not %s. Use an identity for that site, or browser_open without one."
              .formatted(
                  name, sites.stream().map(Site::name).collect(joining(", ")), url.origin()));
    }
  }

  public BrowserId requireBrowser() {
    if (browserId == null) {
      throw noBrowser(workspaceId);
    }
    return browserId;
  }

  public static FailureException noBrowser(long workspaceId) {
    return new FailureException(
        ErrorCode.BROWSER_OFFLINE,
        "No browser is paired in this workspace. Ask the person to run “%s” and open the link."
            .formatted(PairingStore.commandFor(workspaceId)));
  }
}
