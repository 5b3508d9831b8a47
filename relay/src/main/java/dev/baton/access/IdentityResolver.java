package dev.baton.access;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.baton.failure.FailureException;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.IdentityId;
import dev.baton.url.WebUrl;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Resolves a name, id, host or URL to an identity in one workspace, optionally in one browser. */
public final class IdentityResolver {
  private final AccessStores access;
  private final long workspaceId;
  private final @Nullable BrowserId browserId;

  public IdentityResolver(AccessStores access, long workspaceId, @Nullable BrowserId browserId) {
    this.access = access;
    this.workspaceId = workspaceId;
    this.browserId = browserId;
  }

  /** The active identity with this name, id or host. If several match, picks {@code preferred}. */
  public Identity resolve(String text, @Nullable IdentityId preferred) {
    List<Identity> named = filterByBrowser(access.identities().findNamed(workspaceId, text));
    List<Identity> matches = named.isEmpty() ? findAtHost(text) : named;
    return pickSingle(
            matches.stream()
                .filter(identity -> identity.id().equals(preferred))
                .findFirst()
                .map(List::of)
                .orElse(matches))
        .orElseThrow(
            () ->
                new FailureException(
                    ErrorCode.IDENTITY_NOT_FOUND,
                    "No identity here has that name, id or host. browser_identities lists them; browser_open without one asks the person for a new site."));
  }

  /** The active identity that covers {@code url}; in one browser, the most specific. */
  public Optional<Identity> findCovering(WebUrl url) {
    return pickSingle(mostSpecific(url));
  }

  /** Fails if the most specific identities that cover {@code url} are all disabled. */
  public void requireEnabled(WebUrl url) {
    List<Identity> closest = mostSpecific(url);
    if (closest.stream().noneMatch(Identity::active)) {
      closest.forEach(Identity::requireActive);
    }
  }

  private List<Identity> findAtHost(String text) {
    WebUrl url;
    try {
      url = WebUrl.parseOrigin(text);
    } catch (FailureException noHost) {
      return List.of();
    }
    List<Identity> covering = mostSpecific(url);
    boolean anyPort = covering.isEmpty() && Ascii.equalsIgnoreCase(url.host(), text);
    return anyPort
        ? filterByBrowser(access.identities().findAtOrAboveHost(workspaceId, url.host()))
        : covering;
  }

  private List<Identity> mostSpecific(WebUrl url) {
    List<Identity> candidates =
        filterByBrowser(access.identities().findAtOrAboveHost(workspaceId, url.host()));
    var best = new HashMap<@Nullable BrowserId, Integer>();
    candidates.forEach(
        identity -> best.merge(identity.browserId(), identity.specificity(url), Math::max));
    return candidates.stream()
        .filter(
            identity ->
                identity.covers(url)
                    && identity.specificity(url) == best.getOrDefault(identity.browserId(), 0))
        .toList();
  }

  private List<Identity> filterByBrowser(List<Identity> identities) {
    return identities.stream()
        .filter(identity -> browserId == null || browserId.equals(identity.browserId()))
        .toList();
  }

  private Optional<Identity> pickSingle(List<Identity> candidates) {
    List<Identity> active = candidates.stream().filter(Identity::active).toList();
    if (active.size() > 1) {
      throw new FailureException(
          ErrorCode.AMBIGUOUS_IDENTITY,
          "Several identities fit. Pass one's id as identity: "
              + active.stream().limit(10).map(this::describe).collect(joining(", "))
              + ".");
    }
    return (active.isEmpty() ? candidates : active)
        .stream().findFirst().map(Identity::requireActive);
  }

  private String describe(Identity identity) {
    return "%s (%s in %s)"
        .formatted(
            identity.id(), identity.name(), access.browserNameOf(identity).orElse("no browser"));
  }
}
