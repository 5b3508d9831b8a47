package dev.baton.recipe.crawling;

import dev.baton.recipe.Recipe;
import dev.baton.recipe.SearchWording;
import dev.baton.recipe.TextHeuristics;
import dev.baton.url.PercentEncoding;
import dev.baton.url.WebUrl;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A form with a search box. Only a page's main search gets the plain wording "search for". */
record SearchForm(GetForm form, FormControl box) {
  /** The likeliest to be a page's main search comes first. */
  static final Comparator<SearchForm> MAIN_FIRST =
      Comparator.comparing((SearchForm search) -> !search.isLandmark())
          .thenComparing(search -> search.subject().isPresent());

  private static final Pattern SUBJECT =
      Pattern.compile(
          "(?i)(?:search|find)(?: for| in)?(?: the| our| all| an?)? (?!(?:here|for|now|form|(?:this |the )?(?:web)?site)$)(.+)");

  static Optional<SearchForm> of(GetForm form) {
    List<FormControl> typed = form.textFields();
    String role = form.element().attr("role");
    String around = String.join(" ", role, form.action().requestTarget(), form.button().label());
    boolean isOnlyFieldOfSearch = typed.size() == 1 && SearchWording.isSearchBox("", around);
    return typed.stream()
        .filter(field -> isOnlyFieldOfSearch || field.isSearchBox())
        .findFirst()
        .map(box -> new SearchForm(form, box));
  }

  String url() {
    return form.url(Map.of(box, SearchWording.PARAMETER));
  }

  /** The recipe as the page's main search. Its subject defaults to the page's path. */
  Optional<Recipe> asMain() {
    SitePage page = form.page();
    return subject()
        .or(() -> wordsOfPath(page.url()).filter(words -> page.scope().depth() > 0))
        .map(
            subject -> recipe(subject, SearchWording.PLAIN_WORDING, SearchWording.wording(subject)))
        .orElseGet(() -> recipe(page.site().name(), SearchWording.PLAIN_WORDING));
  }

  /** The recipe as a secondary search. Empty if it has no subject to distinguish it. */
  Optional<Recipe> asSecondary() {
    return subject()
        .or(() -> wordsOfPath(form.action()).filter(words -> !SearchWording.isSearchBox(words, "")))
        .flatMap(subject -> recipe(subject, SearchWording.wording(subject)));
  }

  private Optional<Recipe> recipe(String subject, String... wordings) {
    return form.recipe(
        SearchWording.title(subject), List.of(wordings), Map.of(box, SearchWording.PARAMETER));
  }

  private boolean isLandmark() {
    return box.element().closest("search, [role=search]") != null;
  }

  /** What the form's text says it searches: "store" for "Find a store". */
  private Optional<String> subject() {
    return Stream.of(
            box.label(),
            box.element().attr("placeholder"),
            form.element().attr("aria-label"),
            form.heading(),
            form.button().label())
        .map(SitePage::cleanLabel)
        .map(SUBJECT::matcher)
        .filter(Matcher::matches)
        .map(found -> found.group(1))
        .findFirst();
  }

  private static Optional<String> wordsOfPath(WebUrl url) {
    String path = PercentEncoding.decode(url.requestTarget().replaceFirst("[?;].*", ""));
    String words = SitePage.cleanLabel(TextHeuristics.words(path));
    return words.isEmpty() ? Optional.empty() : Optional.of(words);
  }
}
