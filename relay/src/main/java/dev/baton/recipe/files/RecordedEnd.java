package dev.baton.recipe.files;

import dev.baton.access.WebUrl;
import dev.baton.recipe.Cues;
import dev.baton.recipe.LastPage;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.Template;
import dev.baton.recipe.files.RecordedStep.Arrival;
import dev.baton.recipe.learning.Address;
import dev.baton.recipe.learning.RouteEnd;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a recording's end teaches: what its last page looks like, and whether one URL leads there.
 *
 * @param before the page on which the last step was taken
 */
record RecordedEnd(Recipe recipe, TypedValues typed, Arrival before, Arrival end) {
  private static final Pattern ROUTE_PIECE = Pattern.compile("[^#!/?&=]+");

  /** Only a last step that loaded a page of the site tells where the recording ends. */
  static Recipe addTo(Recipe recipe, TypedValues typed, List<RecordedStep> recorded) {
    List<RecordedStep> acting = recorded.stream().filter(RecordedStep::acts).toList();
    var before = new Arrival("", "");
    for (RecordedStep step : acting.subList(0, acting.size() - 1)) {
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
        .withLastPage(ending.lastPage().orElse(null));
  }

  /** The URL of a read-only recording, if every parameter shows up in it. */
  private Optional<String> fastestPath() {
    String path = typed.inUrl(end.url());
    boolean isSound =
        Template.namesIn(path).size() == recipe.parameters().size()
            && typed.keepsAccents(end.url())
            && !typed.echoesWithheld(path)
            && !Cues.looksLikeToken(path)
            && recipe.steps().stream()
                .noneMatch(step -> step.irreversible() || step.requiresUserInput());
    return isSound ? Optional.of(path) : Optional.empty();
  }

  /** What the page before had too would pass for proof of a click that was never made. */
  private Optional<LastPage> lastPage() {
    String url = outline(end.url());
    if (recipe.writes() && url.equals(outline(before.url()))) {
      url = "";
    }
    String title = typed.inText(end.title()).strip();
    if (end.title().equals(before.title())
        || typed.showsIn(title)
        || typed.echoesWithheld(end.title())) {
      title = "";
    }
    return (url + title).isEmpty() ? Optional.empty() : Optional.of(new LastPage(url, title, ""));
  }

  /** The URL less what differs from run to run. A flag such as {@code saved=1} does not. */
  private String outline(String url) {
    Address address = Address.of(typed.inUrl(url));
    return new Address(
            address.origin(),
            address.segments().stream().map(this::orAny).toList(),
            address.query().stream()
                .filter(field -> isFlag(field) || !varies(field.value()))
                .toList(),
            ROUTE_PIECE
                .matcher(address.route())
                .replaceAll(piece -> Matcher.quoteReplacement(orAny(piece.group()))))
        .toString();
  }

  private static boolean isFlag(Address.Field field) {
    return field.value().equals("1") && field.name().matches("(?i).*(?:ed|ok|done|sent|success)");
  }

  private String orAny(String piece) {
    return varies(piece) ? RouteEnd.ANY : piece;
  }

  private boolean varies(String piece) {
    String rest = Address.decode(Template.blank(piece, " "));
    return rest.chars().anyMatch(Character::isDigit) || typed.showsIn(rest);
  }
}
