package dev.baton.recipe.outcomes;

import static java.util.Comparator.comparingInt;

import dev.baton.protocol.PageInfo;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.learning.Spelling;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.recipe.learning.UrlPattern;
import dev.baton.url.PercentEncoding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Checks whether a page is the expected last page of a recipe, for one set of values.
 *
 * @param values the known values, by parameter name
 */
public record LastPageCheck(Recipe recipe, Map<String, String> values) {
  private static final Pattern NOT_FOUND = Pattern.compile("(?i)\\b404\\b|\\bnot found\\b");
  private static final Pattern HOME =
      Pattern.compile(
          "(?i)(/[a-z]{2}([-_][a-z]{2,4})?)?(/(index\\.\\w+|home|dashboard|welcome))?/?|.*/Main_Page");
  private static final Pattern HOME_FIELD =
      Pattern.compile("(?i)(lang(uage)?|locale|hl|ref|from|utm_\\w+)=.*|title=Main_Page");

  /** What a site appends to a default name that is taken: Untitled1, Untitled-2, Untitled (3). */
  private static final Pattern NUMBERING =
      Pattern.compile("(?<=\\p{L})(?<!%\\p{XDigit}|%\\p{XDigit}{2})(?:[_-]|%20)?\\(?\\d+\\)?");

  /** A long value is truncated in titles and URLs, so only its first words are searched for. */
  private static final int MAX_SEARCHED_WORDS = 3;

  /** Why any recipe would fail here: the page did not load, needs the person or is an error. */
  public Optional<String> pageError(PageInfo pageInfo) {
    LastPage last = recipe.lastPage();
    if (!pageInfo.readable()) {
      return Optional.of("the page did not load, or left the site");
    }
    if (pageInfo.needsPerson() != null && (last == null || !hasTitle(last, pageInfo))) {
      return Optional.of("the site wants the person first");
    }
    if (isNotFound(pageInfo)) {
      return Optional.of("the site says that the page does not exist (404)");
    }
    return Optional.of("the site answered with HTTP " + pageInfo.status())
        .filter(reason -> pageInfo.status() >= 400);
  }

  /** Why {@code pageInfo} is not the expected last page; empty if it is. */
  public Optional<String> mismatchReason(PageInfo pageInfo) {
    return pageError(pageInfo).or(() -> differenceOf(pageInfo));
  }

  private Optional<String> differenceOf(PageInfo pageInfo) {
    LastPage last = recipe.lastPage();
    boolean hasTitle = last != null && hasTitle(last, pageInfo);
    boolean hasUrl = last != null && hasUrl(last, pageInfo);
    if (last != null && isStillOnForm(last, pageInfo)) {
      return Optional.of(
          "it is still on the form's page, so the site may have turned the form down");
    }
    if (endedOnHomePage(pageInfo)
        && !hasUrl
        && (last != null ? !last.url().isEmpty() : shouldLeaveHome())) {
      return Optional.of("it ended on the home page");
    }
    boolean saysNothing = last == null || (last.url() + last.title()).isEmpty();
    if (saysNothing || hasUrl || hasTitle || showsSearchQuery(pageInfo)) {
      return Optional.empty();
    }
    return Optional.of(
        isMasked(pageInfo)
            ? "its last page cannot be checked, since part of its address or title is masked"
            : "it ended on another page than the one that the recipe expects");
  }

  /** Whether the browser masked a part of the URL or title that the recipe checks. */
  boolean isMasked(PageInfo pageInfo) {
    LastPage last = recipe.lastPage();
    if (last == null) {
      return false;
    }
    UrlParts address = UrlParts.of(pageInfo.url());
    String title = last.title().isEmpty() ? "" : pageInfo.title();
    return (title + address.path() + address.route()).contains(UrlParts.MASK)
        || address.query().stream()
            .filter(field -> field.value().contains(UrlParts.MASK))
            .anyMatch(field -> last.url().contains(field.name() + "="));
  }

  /** Many sites say "not found" with status 200. A search for those very words does not count. */
  boolean isNotFound(PageInfo pageInfo) {
    LastPage last = recipe.lastPage();
    String expected = (last == null ? "" : last.title()) + " " + String.join(" ", values.values());
    return pageInfo.status() == 404
        || pageInfo.status() == 410
        || (NOT_FOUND.matcher(pageInfo.title()).find() && !NOT_FOUND.matcher(expected).find());
  }

  static boolean isHome(String url) {
    UrlParts address = UrlParts.of(url);
    return HOME.matcher(address.path()).matches()
        && address.query().stream()
            .allMatch(field -> HOME_FIELD.matcher(field.name() + "=" + field.value()).matches())
        && address.route().length() <= 2;
  }

  /**
   * Whether the run ended on the home page or its own start page, since a site's home can be at any
   * path. A path that equals a value is the requested page.
   */
  private boolean endedOnHomePage(PageInfo pageInfo) {
    String path = PercentEncoding.decode(UrlParts.of(pageInfo.url()).path());
    boolean isStart =
        recipe.fastestPath() != null
            && !recipe.parameters().isEmpty()
            && !recipe.steps().isEmpty()
            && UrlParts.of(recipe.steps().get(0).url()).equals(UrlParts.of(pageInfo.url()));
    return (isStart || isHome(pageInfo.url()))
        && values.values().stream().noneMatch(value -> Spelling.isSame(path, value));
  }

  private static boolean isStillOnForm(LastPage last, PageInfo pageInfo) {
    return !last.notUrl().isEmpty() && new UrlPattern(last.notUrl()).matchesExactly(pageInfo.url());
  }

  private boolean shouldLeaveHome() {
    String path = recipe.fastestPath();
    List<Step> steps = recipe.steps();
    return path != null
        ? !isHome(path)
        : !recipe.writes() && !steps.isEmpty() && !isHome(steps.get(0).url());
  }

  private boolean hasUrl(LastPage last, PageInfo pageInfo) {
    return !last.url().isEmpty()
        && (new UrlPattern(last.url()).matches(pageInfo.url())
            || (recipe.writes()
                && new UrlPattern(last.url())
                    .matches(NUMBERING.matcher(pageInfo.url()).replaceAll(""))))
        && Template.namesIn(last.url()).stream().allMatch(name -> showsValue(pageInfo, name));
  }

  /** Ignores numbers, which in a title are counts or the id of a newly created item. */
  private boolean hasTitle(LastPage last, PageInfo pageInfo) {
    List<String> expected = wordsOf(Template.fillText(last.title(), values));
    return !expected.isEmpty()
        && expected.equals(wordsOf(pageInfo.title()))
        && Template.namesIn(last.title() + (recipe.writes() ? "" : last.url())).stream()
            .allMatch(name -> showsValue(pageInfo, name));
  }

  private static List<String> wordsOf(String title) {
    return Spelling.wordsOf(title.replaceAll("\\d+", " "));
  }

  /**
   * Whether the page shows the query. A search may go straight to its only result, or to a list
   * where the recorded run got a single result.
   */
  private boolean showsSearchQuery(PageInfo pageInfo) {
    List<Step> acting =
        recipe.steps().stream()
            .filter(step -> ManualRunAnalysis.isAlwaysJournaled(step) && !step.action().reads())
            .toList();
    return !recipe.writes()
        && acting.subList(Math.max(acting.size() - 2, 0), acting.size()).stream()
            .filter(step -> step.action().entersText())
            .flatMap(step -> Template.namesIn(step.value()).stream())
            .anyMatch(name -> values.containsKey(name) && showsValue(pageInfo, name));
  }

  /** Whether the URL or title shows the value. Also true for an unknown or wordless value. */
  private boolean showsValue(PageInfo pageInfo, String name) {
    List<String> words = Spelling.wordsOf(values.getOrDefault(name, ""));
    List<String> shown =
        Spelling.wordsOf(PercentEncoding.decode(pageInfo.url()) + " " + pageInfo.title());
    return words.stream()
        .limit(MAX_SEARCHED_WORDS)
        .max(comparingInt(String::length))
        .map(shown::contains)
        .orElse(true);
  }
}
