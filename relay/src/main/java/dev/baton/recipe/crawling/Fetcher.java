package dev.baton.recipe.crawling;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import dev.baton.outbound.FetchResult;
import dev.baton.outbound.GuardedHttp;
import dev.baton.recipe.RecipeSite;
import dev.baton.url.WebUrl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.parser.Parser;

/** Makes one crawl's requests. Checks the site, robots.txt and the budget at every redirect. */
final class Fetcher {
  static final int MAX_REQUESTS = 24;
  static final int MAX_REPLY_BYTES = 1 << 20;
  private static final int MAX_BYTES = 5 << 20;
  private static final int MAX_REDIRECTS = 5;
  private static final List<String> ROBOT_NAMES = List.of("baton");
  private static final Pattern REFRESH =
      Pattern.compile("(?is)\\s*[\\d.]+[\\s;,]+(?:url\\s*=\\s*)?[\"']?([^\"']+).*");

  private record Fetched(WebUrl url, FetchResult.Response response) {}

  private final GuardedHttp http;
  private final RecipeSite site;
  private final long deadline;
  private final Map<String, BaseRobotRules> robots = new HashMap<>();
  private final Set<String> loaded = new HashSet<>();
  private int requests;
  private long bytes;
  private String obstacle = "";

  Fetcher(GuardedHttp http, RecipeSite site, long deadline) {
    this.http = http;
    this.site = site;
    this.deadline = deadline;
  }

  /** Fetches an HTML page, once per crawl. The document's location is the URL after redirects. */
  Optional<Document> fetchPage(WebUrl url) {
    return fetchPage(url, this::mayLoadOnce, MAX_REDIRECTS);
  }

  /** Takes the original URL, since a redirect may have added a session id to the final one. */
  Optional<Document> refetchPage(WebUrl url) {
    return fetchPage(url, this::mayLoad, MAX_REDIRECTS);
  }

  private Optional<Document> fetchPage(WebUrl url, Predicate<WebUrl> allowed, int refreshes) {
    Optional<Document> page =
        fetch(url, allowed).filter(this::isPage).map(reply -> parse(reply, Parser.htmlParser()));
    return page.filter(document -> refreshes > 0)
        .flatMap(Fetcher::refreshOf)
        .flatMap(next -> fetchPage(next, allowed, refreshes - 1))
        .or(() -> page);
  }

  /** The target of a meta refresh, if the page has no form or navigation of its own. */
  private static Optional<WebUrl> refreshOf(Document page) {
    return page.select("meta[http-equiv=refresh]:not(noscript *)").stream()
        .filter(meta -> page.selectFirst("form, nav") == null)
        .map(meta -> REFRESH.matcher(meta.attr("content")))
        .filter(Matcher::matches)
        .findFirst()
        .flatMap(found -> Links.resolve(page.baseUri(), found.group(1)));
  }

  private boolean isPage(Fetched reply) {
    return (reply.response.isSuccess()
            || reject("it answers with status " + reply.response.status()))
        && (reply.response.mediaType().matches("|text/html|application/xhtml\\+xml")
            || reject("it is not an HTML page"));
  }

  Optional<Document> fetchXml(WebUrl url) {
    return fetchXml(url, this::mayLoadOnce);
  }

  Optional<Document> refetchXml(WebUrl url) {
    return fetchXml(url, this::mayLoad);
  }

  private Optional<Document> fetchXml(WebUrl url, Predicate<WebUrl> allowed) {
    return fetch(url, allowed)
        .filter(reply -> reply.response.isSuccess())
        .map(reply -> parse(reply, Parser.xmlParser()));
  }

  /** Why the last failed fetch failed. */
  String obstacle() {
    return obstacle;
  }

  /** Whether robots.txt sets a crawl delay. A crawl this short honours it by stopping early. */
  boolean hasCrawlDelay() {
    return robots.values().stream().anyMatch(rules -> rules.getCrawlDelay() > 0);
  }

  private boolean mayLoadOnce(WebUrl url) {
    return mayLoad(url)
        && (loaded.add(url.origin() + url.requestTarget()) || reject("it redirects in a loop"));
  }

  private boolean mayLoad(WebUrl url) {
    return (site.covers(url) || reject("it redirects to another site"))
        && (!Links.mayWrite(url, "") || reject("its address reads like an action"))
        && robotsAllow(url);
  }

  private boolean robotsAllow(WebUrl url) {
    BaseRobotRules rules = robots.computeIfAbsent(url.origin(), this::readRobots);
    return !rules.isDeferVisits()
        && (rules.isAllowed(url.origin() + url.requestTarget())
            || reject("its robots.txt forbids crawling"));
  }

  /** Follows RFC 9309: a missing file allows everything, and a server error allows nothing. */
  private BaseRobotRules readRobots(String origin) {
    int before = requests;
    Optional<Fetched> arrival = fetch(WebUrl.parse(origin + "/robots.txt"), next -> true);
    int status =
        arrival.map(found -> found.response.status()).orElse(requests > before + 1 ? 404 : 0);
    if (arrival.isPresent() && status / 100 == 2) {
      FetchResult.Response file = arrival.get().response;
      return new SimpleRobotRulesParser(Long.MAX_VALUE, 0)
          .parseContent(origin + "/robots.txt", bytesOf(file), file.mediaType(), ROBOT_NAMES);
    }
    var rules = new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL);
    rules.setDeferVisits(status == 0 || status == 429 || status >= 500);
    if (status != 0) {
      obstacle = "it answers with status " + status;
    }
    return rules;
  }

  /** Follows redirects. */
  private Optional<Fetched> fetch(WebUrl first, Predicate<WebUrl> allowed) {
    WebUrl url = first;
    for (int hops = 0; url != null && hops <= MAX_REDIRECTS; hops++) {
      if (!allowed.test(url) || requests >= MAX_REQUESTS || bytes >= MAX_BYTES) {
        break;
      }
      requests++;
      FetchResult result = http.get(url, MAX_REPLY_BYTES, deadline);
      if (!(result instanceof FetchResult.Response response)) {
        obstacle =
            result instanceof FetchResult.Failed failed
                ? failed.reason()
                : Crawler.PRIVATE_ADDRESS_REASON;
        break;
      }
      bytes += response.body().sizeIfKnown().or(0L);
      if (response.location().isEmpty()) {
        return Optional.of(new Fetched(url, response));
      }
      obstacle = "its redirects lead to no page";
      url = Links.resolve(url.href(), response.location()).orElse(null);
    }
    return Optional.empty();
  }

  private boolean reject(String why) {
    obstacle = why;
    return false;
  }

  private static Document parse(Fetched reply, Parser parser) {
    return Encodings.parse(
        bytesOf(reply.response), reply.response.charset(), reply.url.href(), parser);
  }

  private static byte[] bytesOf(FetchResult.Response response) {
    try {
      return response.body().read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
