package dev.baton.recipe.learning;

import static com.google.common.collect.Streams.findLast;
import static java.util.function.Predicate.not;

import com.google.common.collect.Lists;
import dev.baton.protocol.Journal.ActionType;
import dev.baton.protocol.PageInfo;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Step;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.learning.StepBuilder.Built;
import dev.baton.url.PercentEncoding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Derives a recipe's last page and fastest path from the end of a {@link Route}. */
public final class RouteEnd {
  private RouteEnd() {}

  /** The URL as a {@code fastest_path}, if every parameter is in it just as it was given. */
  public static Optional<String> shortcut(
      String url, JournalValues values, Collection<String> names) {
    UrlParts template = values.toUrlTemplate(url);
    String text = template.toString();
    boolean isUsable =
        !template.origin().isEmpty()
            && Template.namesIn(text).containsAll(names)
            && values.reproducesUrl(template, url)
            && template.pieces().stream().noneMatch(piece -> isRunSpecific(piece, values));
    return isUsable ? Optional.of(text) : Optional.empty();
  }

  /** Prefers the requested URL, since a redirect's target can depend on the value. */
  static Optional<String> shortcut(
      List<Built> built, JournalValues values, Collection<String> names) {
    List<CandidateStep> route = built.stream().map(Built::candidate).toList();
    CandidateStep last =
        findLast(route.stream().filter(not(CandidateStep::isReadOrWait))).orElseThrow();
    boolean readsOnTheWay =
        route.subList(0, route.indexOf(last)).stream()
            .anyMatch(each -> each.isRead() || each.makesFile());
    // Where a link leads that the inputs picked or led to, only the page can tell.
    boolean followsResult =
        built.stream()
            .dropWhile(each -> !each.texts().contains("{") && !each.varies())
            .anyMatch(each -> each.candidate().isContentLink() || each.step().isByPosition());
    if (route.stream().anyMatch(RouteEnd::doesMoreThanNavigate)
        || readsOnTheWay
        || followsResult
        || !last.changesUrl()
        || !last.pageInfo().readable()) {
      return Optional.empty();
    }
    // A content link can contain the numeric id of its target, which would not change with the
    // parameters.
    boolean followsContent = route.stream().anyMatch(CandidateStep::isContentLink);
    List<String> known = UrlParts.of(route.get(0).entry().url()).pieces();
    Predicate<String> isNewNumber = piece -> hasNumber(piece) && !known.contains(piece);
    return Stream.of(last.entry().url(), last.pageInfo().url())
        .flatMap(url -> shortcut(url, values, names).stream())
        .filter(url -> !followsContent || UrlParts.of(url).pieces().stream().noneMatch(isNewNumber))
        .findFirst();
  }

  private static boolean doesMoreThanNavigate(CandidateStep candidate) {
    if (candidate.makesFile()) {
      return candidate.irreversible();
    }
    return candidate.irreversible()
        || (candidate.type() == ActionType.OTHER
            && !candidate.isReadOrWait()
            && !candidate.isTyping())
        || (candidate.hasLastingEffect() && !candidate.signIn());
  }

  /** With {@code hasChoices}, any query value may be the site's code for a chosen option. */
  static Optional<LastPage> lastPage(List<Built> built, JournalValues values, boolean hasChoices) {
    List<CandidateStep> route = built.stream().map(Built::candidate).toList();
    PageInfo end = route.get(route.size() - 1).pageInfo();
    if (!end.readable()) {
      return Optional.empty();
    }
    List<Built> moves = built.stream().filter(each -> each.candidate().changesUrl()).toList();
    // Nothing is known of the page that an entry at some position leads to.
    Step lastMove = moves.isEmpty() ? null : moves.get(moves.size() - 1).step();
    if ((lastMove != null && lastMove.isByPosition() && !lastMove.irreversible())
        || endsOnLastPageOfRows(route)) {
      return Optional.of(new LastPage("", "", ""));
    }
    var chosen = new ArrayList<String>();
    moves.stream()
        .filter(Built::varies)
        .flatMap(each -> targetOf(values.toUrlTemplate(each.candidate().pageInfo().url())))
        .forEach(chosen::add);
    if (hasChoices && route.stream().noneMatch(CandidateStep::irreversible)) {
      UrlParts.of(end.url()).query().forEach(field -> chosen.add(field.value()));
    }
    List<String> known = UrlParts.of(route.get(0).entry().url()).pieces();
    Predicate<String> varies =
        piece ->
            chosen.contains(piece)
                || isRunSpecific(piece, values)
                || (hasNumber(piece) && !known.contains(piece));
    Optional<PageInfo> form = lastIrreversiblePage(route);
    // Sites transliterate non-ASCII letters differently, so the slug of such a value cannot be
    // recognised. Treat every new URL piece as one.
    List<String> slugs =
        form.filter(page -> values.hasNonAsciiLetters())
            .map(page -> newPieces(page.url(), end.url()))
            .orElse(List.of());
    String url = patternOf(end.url(), values, varies.or(slugs::contains));
    String title = values.toTextTemplate(end.title()).orElse("");
    if (form.filter(page -> isOnlyRetitled(page, end)).isPresent() && !title.isEmpty()) {
      return Optional.of(new LastPage("", title, ""));
    }
    var last = new LastPage(url, hasDistinctTitle(route, end) ? title : "", "");
    return form.map(page -> patternOf(page.url(), values, varies))
        .filter(pattern -> !new UrlPattern(pattern).matchesExactly(end.url()))
        .map(last::withNotUrl)
        .or(() -> Optional.of(last));
  }

  /** The address of a list's last page depends on how many rows it has. */
  private static boolean endsOnLastPageOfRows(List<CandidateStep> route) {
    return Lists.reverse(route).stream()
        .takeWhile(CandidateStep::isReadOrWait)
        .anyMatch(
            each ->
                each.second()
                    .filter(next -> each.changesUrl() || next.isLinkOrNavigation())
                    .isPresent());
  }

  /** The page on which the last irreversible step was taken. */
  private static Optional<PageInfo> lastIrreversiblePage(List<CandidateStep> route) {
    return IntStream.range(1, route.size())
        .filter(index -> route.get(index).irreversible())
        .filter(index -> route.get(index - 1).isInTabOf(route.get(route.size() - 1)))
        .mapToObj(index -> route.get(index - 1).pageInfo())
        .reduce((earlier, later) -> later)
        .filter(PageInfo::readable);
  }

  /** If a form posts to its own URL, only the title shows whether it was accepted. */
  private static boolean isOnlyRetitled(PageInfo form, PageInfo end) {
    return UrlParts.of(form.url()).equals(UrlParts.of(end.url()))
        && !form.title().isEmpty()
        && !Spelling.isSame(form.title().replaceAll("\\d", ""), end.title().replaceAll("\\d", ""));
  }

  /** A title that another page of the route has too does not identify the last page. */
  private static boolean hasDistinctTitle(List<CandidateStep> route, PageInfo end) {
    return (route.size() == 1 || route.stream().skip(1).anyMatch(CandidateStep::changesUrl))
        && route.stream()
            .map(CandidateStep::pageInfo)
            .noneMatch(page -> page.title().equals(end.title()) && !page.url().equals(end.url()));
  }

  private static List<String> newPieces(String from, String to) {
    List<String> before = UrlParts.of(from).pieces();
    return UrlParts.of(to).pieces().stream().filter(piece -> !before.contains(piece)).toList();
  }

  private static String patternOf(String url, JournalValues values, Predicate<String> varies) {
    return values
        .toUrlTemplate(url)
        .filterQuery(field -> values.isValueFree(PercentEncoding.decode(field.name())))
        .map((place, piece) -> varies.test(piece) ? UrlPattern.ANY : piece)
        .toString();
  }

  /** The pieces of a link's URL that may name its record, unless they are just a parameter. */
  private static Stream<String> targetOf(UrlParts url) {
    return Stream.concat(
            findLast(url.segments().stream().filter(not(String::isEmpty))).stream()
                .filter(last -> url.query().isEmpty()),
            url.namedPieces()
                .filter(each -> !each.name().equals("/") || each.value().contains("{"))
                .map(UrlParts.Field::value))
        .filter(piece -> !piece.matches("\\{\\w+}"));
  }

  private static boolean isRunSpecific(String piece, JournalValues values) {
    String rest = PercentEncoding.decode(Template.replaceParameters(piece, " "));
    return TextHeuristics.looksLikeToken(rest) || !values.isValueFree(rest);
  }

  private static boolean hasNumber(String piece) {
    return PercentEncoding.decode(Template.replaceParameters(piece, ""))
        .chars()
        .anyMatch(Character::isDigit);
  }
}
