package dev.baton.recipe.crawling;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.Template;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/**
 * The searches that a site declares: in an OpenSearch description, or as a schema.org SearchAction.
 */
final class DeclaredSearches {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .build();
  private static final Pattern SLOT = Pattern.compile("\\{([^{}?]*)\\??}");

  /** Replaces the query placeholder while a template is resolved and cleaned as a URL. */
  private static final String QUERY_MARKER = "batonquerymark";

  private DeclaredSearches() {}

  static List<WebUrl> openSearchUrls(SitePage page) {
    return page
        .document()
        .select("link[rel~=(?i)\\bsearch\\b][type*=opensearchdescription][href]")
        .stream()
        .flatMap(link -> page.resolve(link.attr("href")).stream())
        .filter(url -> !Links.mayWrite(url, ""))
        .distinct()
        .limit(2)
        .toList();
  }

  /** Fetches an OpenSearch description and makes a recipe of its search. */
  static Optional<Recipe> fetchOpenSearch(WebUrl url, SitePage page, Fetcher fetcher) {
    Predicate<String> isStable = new StableValues().predicateFor(() -> fetcher.refetchXml(url));
    return fetcher.fetchXml(url).flatMap(xml -> parseOpenSearch(page, xml, isStable));
  }

  /**
   * {@code description} comes from jsoup's XML parser, which neither expands nor fetches entities.
   */
  static Optional<Recipe> parseOpenSearch(
      SitePage page, Document description, Predicate<String> isStable) {
    List<String> encodings = description.select("*|InputEncoding").eachText();
    if (!encodings.isEmpty() && encodings.stream().noneMatch(name -> name.matches("(?i)utf-?8"))) {
      return Optional.empty();
    }
    return description.select("*|Url[template]").stream()
        .filter(url -> url.attr("type").matches("(?i)\\s*(?:text/html|application/xhtml\\+xml).*"))
        .filter(url -> url.attr("method").matches("(?i)|get"))
        .filter(url -> url.attr("rel").isEmpty() || url.attr("rel").contains("results"))
        .flatMap(
            url -> search(page, description.baseUri(), withParams(url), "searchTerms", isStable))
        .findFirst();
  }

  /** Firefox's variant of the format lists the query fields as child elements. */
  private static String withParams(Element url) {
    var template = new StringBuilder(url.attr("template"));
    for (Element param : url.select("*|Param[name], *|Parameter[name]")) {
      String value = param.attr("value");
      template
          .append(template.indexOf("?") < 0 ? '?' : '&')
          .append(Template.encode(param.attr("name")))
          .append('=')
          .append(value.contains("{") ? value : Template.encode(value));
    }
    return template.toString();
  }

  static Stream<Recipe> searchActions(SitePage page) {
    Stream<String> linkedData =
        page.document().select("script[type*=ld+json]").stream()
            .flatMap(script -> nodesIn(script.data()))
            .filter(node -> node.path("@type").toString().contains("SearchAction"))
            .flatMap(action -> allNodes(action.path("target")))
            .filter(JsonNode::isTextual)
            .map(JsonNode::asText);
    List<String> microdata =
        page.document().select("[itemtype$=SearchAction] [itemprop=target]").eachAttr("content");
    return Stream.concat(linkedData, microdata.stream()).flatMap(url -> action(page, url)).limit(1);
  }

  /** A SearchAction's only placeholder is the query, whatever its name. */
  private static Stream<Recipe> action(SitePage page, String template) {
    Matcher slot = SLOT.matcher(template);
    return slot.find()
        ? search(page, page.document().baseUri(), template, slot.group(1), page.isStable())
        : Stream.of();
  }

  private static Stream<Recipe> search(
      SitePage page, String base, String template, String queryName, Predicate<String> isStable) {
    String filled =
        SLOT.matcher(template)
            .replaceAll(slot -> slot.group(1).equals(queryName) ? QUERY_MARKER : defaultOf(slot));
    String title = SearchWording.title(page.site().name());
    List<String> wordings = List.of(SearchWording.PLAIN_WORDING);
    return Links.resolve(base, filled)
        .filter(url -> !filled.contains("{") && !url.host().contains(QUERY_MARKER))
        .filter(url -> page.site().covers(url) && !Links.mayWrite(url, ""))
        .flatMap(url -> Links.stableUrlIfComplete(url, isStable))
        .filter(url -> url.contains(QUERY_MARKER))
        .map(url -> url.replace(QUERY_MARKER, SearchWording.PLACEHOLDER))
        .map(url -> page.recipe(title, wordings, List.of(SearchWording.PARAMETER), url))
        .stream();
  }

  /** An optional placeholder is left empty. A required one that has no default keeps its braces. */
  private static String defaultOf(MatchResult slot) {
    return switch (slot.group()) {
      case "{inputEncoding}", "{outputEncoding}" -> "UTF-8";
      case "{language}" -> "*";
      case "{startIndex}", "{startPage}" -> "1";
      case "{count}" -> "20";
      default -> slot.group().endsWith("?}") ? "" : "{}";
    };
  }

  private static Stream<JsonNode> nodesIn(String json) {
    try {
      return allNodes(JSON.readTree(json));
    } catch (JsonProcessingException malformed) {
      return Stream.of();
    }
  }

  private static Stream<JsonNode> allNodes(JsonNode root) {
    return Streams.stream(Traverser.<JsonNode>forTree(node -> node).breadthFirst(root));
  }
}
