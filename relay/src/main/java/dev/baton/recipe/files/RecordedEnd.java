package dev.baton.recipe.files;

import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Template;
import dev.baton.recipe.TextHeuristics;
import dev.baton.recipe.files.RecordedStep.Arrival;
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
 * What a recording's end teaches: what its last page looks like, and whether one URL leads there.
 *
 * @param before the page on which the last irreversible step was taken or, with none, the last step
 */
record RecordedEnd(Recipe recipe, TypedValues typed, Arrival before, Arrival end) {
  private static final Pattern ROUTE_PIECE = Pattern.compile("[^#!/?&=]+");

  /**
   * Only a last step that loaded a page of the site tells where the recording ends.
   *
   * @param deed the last irreversible step
   */
  static Recipe addTo(
      Recipe recipe, TypedValues typed, List<RecordedStep> recorded, @Nullable RecordedStep deed) {
    List<RecordedStep> acting = recorded.stream().filter(RecordedStep::acts).toList();
    var before = new Arrival("", "");
    for (RecordedStep step :
        acting.subList(0, deed == null ? acting.size() - 1 : acting.indexOf(deed))) {
      before =
          step.arrival().orElse(step.is("navigate") ? new Arrival(step.text("url"), "") : before);
    }
    Arrival end = acting.get(acting.size() - 1).arrival().orElse(null);
    if (end == null || WebUrl.tryParse(end.url()).filter(recipe.site()::covers).isEmpty()) {
      return recipe;
    }
    var ending = new RecordedEnd(recipe, typed, before, end);
    return recipe
        .withFastestPath(ending.fastestPath().orElse(null))
        .withLastPage(ending.lastPage());
  }

  /** The URL of a read-only recording, if every parameter shows up in it. */
  private Optional<String> fastestPath() {
    String path = typed.inUrl(end.url());
    boolean isSound =
        Template.namesIn(path).size() == recipe.parameters().size()
            && typed.keepsAccents(end.url())
            && !typed.echoesWithheld(path)
            && !TextHeuristics.looksLikeToken(path)
            && recipe.steps().stream()
                .noneMatch(step -> step.irreversible() || step.requiresUserInput());
    return isSound ? Optional.of(path) : Optional.empty();
  }

  /** What the form's own page has too is no sign that the form was taken. */
  private LastPage lastPage() {
    String form = outline(before.url());
    var last = new LastPage(outline(end.url()), title(), "");
    if (!recipe.writes()) {
      return last;
    }
    if (!new UrlPattern(form).is(end.url())) {
      return last.withNotUrl(form);
    }
    return before.title().isEmpty() || last.title().isEmpty()
        ? last
        : new LastPage("", last.title(), "");
  }

  private String title() {
    String title = typed.inText(end.title()).strip();
    boolean isUnchanged =
        end.title().replaceAll("\\d", "").equals(before.title().replaceAll("\\d", ""));
    return isUnchanged || typed.showsIn(title) || typed.echoesWithheld(end.title()) ? "" : title;
  }

  /**
   * The URL with a star for what differs from run to run. A flag such as {@code saved=1} does not.
   */
  private String outline(String url) {
    UrlParts address = UrlParts.of(typed.inUrl(url));
    return new UrlParts(
            address.origin(),
            address.segments().stream().map(this::orAny).toList(),
            address.query().stream()
                .map(
                    field ->
                        isFlag(field)
                            ? field
                            : new UrlParts.Field(field.name(), orAny(field.value())))
                .toList(),
            ROUTE_PIECE
                .matcher(address.route())
                .replaceAll(piece -> Matcher.quoteReplacement(orAny(piece.group()))))
        .toString();
  }

  private static boolean isFlag(UrlParts.Field field) {
    return field.value().equals("1") && field.name().matches("(?i).*(?:ed|ok|done|sent|success)");
  }

  private String orAny(String piece) {
    return varies(piece) ? UrlPattern.ANY : piece;
  }

  private boolean varies(String piece) {
    String rest = PercentEncoding.decode(Template.blank(piece, " "));
    return rest.chars().anyMatch(Character::isDigit) || typed.showsIn(rest);
  }
}
