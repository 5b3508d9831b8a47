package dev.baton.web.forwarding;

import static java.util.Objects.requireNonNullElse;

import dev.baton.access.Browser;
import dev.baton.access.BrowserStore;
import dev.baton.cluster.Member;
import dev.baton.cluster.Members;
import dev.baton.files.FileHandover;
import dev.baton.files.FileStore;
import dev.baton.files.StoredFile;
import dev.baton.files.Transfers;
import dev.baton.handoff.HandoffStore;
import dev.baton.protocol.SharedRules;
import dev.baton.web.limits.ClientAddresses;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.server.Request;

/** Decides which requests only another relay can answer. Any relay answers the rest itself. */
public record Destinations(
    Members members,
    FileStore files,
    Transfers transfers,
    BrowserStore browsers,
    HandoffStore handoffs) {
  record Destination(Member relay, String pathAndQuery) {}

  private static final String FILE_LINK_PATH = "/v1/files/";
  private static final Pattern NOTICE = Pattern.compile("(?:^|&)notice=(\\w+)");
  private static final Pattern HANDOFF_ACTION =
      Pattern.compile(SharedRules.HANDOFF_LINK_PATH + "([^/]+)(/start)?");

  /** A consent request's link, and the console's form that writes into a browser's profile. */
  private static final Pattern NAMES_BROWSER =
      Pattern.compile(
          "(?:" + SharedRules.CONSENT_LINK_PATH + ".+-|/browsers/)(b_\\w+)(?:/invite)?");

  Optional<Destination> find(Request request) {
    String path = Request.getPathInContext(request);
    // The HTTP client would read such a path's first part as a host, and so send another path.
    if (request.getHttpURI().getPath().startsWith("//")) {
      return Optional.empty();
    }
    boolean wasPassedOn = ClientAddresses.isFromRelay(request);
    if (path.startsWith(Transfers.PATH)) {
      String secret = path.substring(Transfers.PATH.length());
      return members
          .findOtherByTag(secret)
          .filter(relay -> !wasPassedOn)
          .map(relay -> same(request, relay))
          .or(() -> transfers.takeSourceHeldElsewhere(secret).flatMap(this::holderOf));
    }
    if (wasPassedOn) {
      return Optional.empty();
    }
    if (path.startsWith(FILE_LINK_PATH) && HttpMethod.GET.is(request.getMethod())) {
      return files.findShared(path.substring(FILE_LINK_PATH.length())).flatMap(this::holderOf);
    }
    Matcher notice = NOTICE.matcher(requireNonNullElse(request.getHttpURI().getQuery(), ""));
    if (notice.find() && HttpMethod.GET.is(request.getMethod())) {
      return members.findOtherByTag(notice.group(1)).map(relay -> same(request, relay));
    }
    return relayWithProfile(request, path)
        .or(() -> isConsoleForm(request) ? members.findOtherLeader() : Optional.empty())
        .filter(relay -> !relay.equals(members.self()))
        .map(relay -> same(request, relay));
  }

  private static Destination same(Request request, Member relay) {
    return new Destination(relay, request.getHttpURI().getPathQuery());
  }

  private Optional<Destination> holderOf(StoredFile file) {
    return files
        .findOtherHolder(file.id())
        .map(relay -> new Destination(relay, FileHandover.PATH + file.id()));
  }

  /** For a request that starts a managed browser, or changes its profile. */
  private Optional<Member> relayWithProfile(Request request, String path) {
    if (!HttpMethod.POST.is(request.getMethod())) {
      return Optional.empty();
    }
    Matcher handoff = HANDOFF_ACTION.matcher(path);
    Matcher named = NAMES_BROWSER.matcher(path);
    Optional<Browser> browser =
        handoff.matches()
            ? handoffs.findByLink(handoff.group(1)).map(found -> browsers.get(found.browserId()))
            : named.matches() ? browsers.find(named.group(1)) : Optional.empty();
    return browser.map(Browser::folder).map(id -> members.findOtherOn(id).orElse(members.self()));
  }

  /** One relay takes the console's forms, so that a form that is sent twice runs once. */
  private static boolean isConsoleForm(Request request) {
    return HttpMethod.POST.is(request.getMethod())
        && requireNonNullElse(request.getHeaders().get(HttpHeader.COOKIE), "")
            .contains("=" + SharedRules.CONSOLE_SESSION_PREFIX);
  }
}
