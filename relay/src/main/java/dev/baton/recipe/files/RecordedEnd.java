package dev.baton.recipe.files;

import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.files.RecordedStep.PageLoad;
import dev.baton.recipe.learning.UrlParts;
import dev.baton.recipe.learning.UrlPattern;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Derives a recipe's last page and fastest path from the end of a recording.
 *
 * @param before the page of the last irreversible step or, if there is none, of the last step
 */
record RecordedEnd(Recipe recipe, TypedValues typed, PageLoad before, PageLoad end) {
  private static final Pattern ROUTE_PIECE = Pattern.compile("[^#!/?&=]+");

  /** Returns the recipe unchanged unless the last step loaded a page of the same site. */
  static Recipe addTo(
      Recipe recipe,
      TypedValues typed,
      List<RecordedStep> recorded,
      @Nullable RecordedStep lastIrreversible) {
    List<RecordedStep> acting = recorded.stream().filter(RecordedStep::mayChangePage).toList();
    var before = new PageLoad("", "");
    for (RecordedStep step :
        acting.subList(
            0, lastIrreversible == null ? acting.size() - 1 : acting.indexOf(lastIrreversible))) {
      before =
          step.lastPageLoad()
              .orElse(step.is("navigate") ? new PageLoad(step.text("url"), "") : before);
    }
    PageLoad end = acting.get(acting.size() - 1).lastPageLoad().orElse(null);
    if (end == null || WebUrl.tryParse(end.url()).filter(recipe.site()::covers).isEmpty()) {
      return recipe;
    }
    var ending = new RecordedEnd(recipe, typed, before, end);
    return recipe
        .withFastestPath(ending.fastestPath().orElse(null))
        .withLastPage(ending.lastPage());
  }

  /** The final URL, if the recording is read-only and every parameter appears in that URL. */
  private Optional<String> fastestPath() {
    String path = typed.toUrlTemplate(end.url());
    boolean isUsable =
        Template.namesIn(path).size() == recipe.parameters().size()
            && typed.keepsAccents(end.url())
            && !typed.containsWithheld(path)
            && !TextHeuristics.looksLikeToken(path)
            && recipe.steps().stream()
                .noneMatch(step -> step.irreversible() || step.requiresUserInput());
    return isUsable ? Optional.of(path) : Optional.empty();
  }

  /** A URL or title that the form's page has too does not prove that the form was accepted. */
  private LastPage lastPage() {
    String form = urlPattern(before.url());
    var last = new LastPage(urlPattern(end.url()), title(), "");
    if (!recipe.writes()) {
      return last;
    }
    if (!new UrlPattern(form).matchesExactly(end.url())) {
      return last.withNotUrl(form);
    }
    return before.title().isEmpty() || last.title().isEmpty()
        ? last
        : new LastPage("", last.title(), "");
  }

  private String title() {
    String title = typed.toTextTemplate(end.title()).strip();
    boolean isUnchanged =
        end.title().replaceAll("\\d", "").equals(before.title().replaceAll("\\d", ""));
    return isUnchanged || typed.appearsEvenIfShortIn(title) || typed.containsWithheld(end.title())
        ? ""
        : title;
  }

  /** Puts a wildcard for what differs between runs, but keeps a flag such as {@code saved=1}. */
  private String urlPattern(String url) {
    UrlParts address = UrlParts.of(typed.toUrlTemplate(url));
    return new UrlParts(
            address.origin(),
            address.segments().stream().map(this::wildcardIfVaries).toList(),
            address.query().stream()
                .map(
                    field ->
                        isFlag(field)
                            ? field
                            : new UrlParts.Field(field.name(), wildcardIfVaries(field.value())))
                .toList(),
            ROUTE_PIECE
                .matcher(address.route())
                .replaceAll(piece -> Matcher.quoteReplacement(wildcardIfVaries(piece.group()))))
        .toString();
  }

  private static boolean isFlag(UrlParts.Field field) {
    return field.value().equals("1") && field.name().matches("(?i).*(?:ed|ok|done|sent|success)");
  }

  private String wildcardIfVaries(String piece) {
    return varies(piece) ? UrlPattern.ANY : piece;
  }

  private boolean varies(String piece) {
    String rest = PercentEncoding.decode(Template.replaceParameters(piece, " "));
    return rest.chars().anyMatch(Character::isDigit) || typed.appearsEvenIfShortIn(rest);
  }
}
