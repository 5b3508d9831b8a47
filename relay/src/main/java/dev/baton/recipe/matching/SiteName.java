package dev.baton.recipe.matching;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Recognises the site's name in a task, where it does not help to choose a recipe. */
record SiteName(String host) {
  private static final Set<String> ANY_SITE = Set.of("site", "website", "wiki", "web", "here");
  private static final Pattern DOT = Pattern.compile("[.:]");

  SiteName {
    host = host.toLowerCase(Locale.ROOT);
  }

  /** Whether one word is a label of the host: "map" on maps.example.org. */
  boolean isLabel(Token token) {
    return host.contains(token.stem())
        && DOT.splitAsStream(host).map(Stems::of).anyMatch(token.stem()::equals);
  }

  /** Whether the words, run together, are the host or one of its labels: "Stack Overflow". */
  boolean isSpelledBy(List<Token> words) {
    var spelled = new StringBuilder();
    words.stream()
        .dropWhile(token -> token.is(FunctionWordRole.DETERMINER))
        .forEach(token -> spelled.append(token.word()));
    String name = spelled.toString().replaceFirst("^(https?://)?(www\\.)?", "");
    return ANY_SITE.contains(name)
        || (name.contains(".") && ("." + host).contains("." + name))
        || (name.length() > 3 && DOT.splitAsStream(host.replace("-", "")).anyMatch(name::equals));
  }
}
