package dev.baton.recipe;

import java.util.regex.Pattern;

/** The title, wordings and parameter that all search recipes share, whether crawled or imported. */
public final class SearchWording {
  public static final String QUERY = "query";
  public static final String PLACEHOLDER = "{" + QUERY + "}";
  public static final Recipe.Parameter PARAMETER =
      new Recipe.Parameter(QUERY, "What to search for");

  /** The wording of a site's main search. */
  public static final String PLAIN_WORDING = "search for " + PLACEHOLDER;

  private static final Pattern BOX_NAME = Pattern.compile("(?i)[qsk]|kw|term");
  private static final Pattern SEARCH_WORD =
      Pattern.compile(
          "(?iU)search(?<!research)|\\b(?:query|keywords?|suchen?|suchbegriff|recherche|buscar|zoek|szukaj|поиск)|検索|搜索");

  private SearchWording() {}

  public static String title(String subject) {
    return "Search " + subject;
  }

  public static String wording(String subject) {
    return "search " + subject + " for " + PLACEHOLDER;
  }

  /** Whether a field is a search box, judging by its name and the words on and around it. */
  public static boolean isSearchBox(String name, String words) {
    return BOX_NAME.matcher(name).matches()
        || SEARCH_WORD.matcher(TextHeuristics.words(name + " " + words)).find();
  }
}
