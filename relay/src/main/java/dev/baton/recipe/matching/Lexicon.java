package dev.baton.recipe.matching;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Maps phrases to their senses, as listed in {@code verbs.txt} and {@code words.txt}. */
final class Lexicon {
  static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
  static final Lexicon VERBS = new Lexicon("verbs.txt");
  static final Lexicon WORDS = new Lexicon("words.txt");

  private static final String GAP = "~";

  /** A phrase found in a text: the positions of its words, and its possible senses. */
  record Found(List<Integer> positions, Set<Sense> senses) {
    int last() {
      return positions.get(positions.size() - 1);
    }
  }

  private record Entry(List<String> stems, Sense sense) {}

  private final ListMultimap<String, Entry> byFirstStem = ArrayListMultimap.create();

  private Lexicon(String file) {
    for (String line : lines(file)) {
      List<String> sides = Splitter.on('/').splitToList(line);
      String name = COMMAS.splitToList(sides.get(0)).get(0);
      for (int side = 0; side < sides.size(); side++) {
        for (String phrase : COMMAS.split(sides.get(side))) {
          List<String> stems = Splitter.on(' ').splitToStream(phrase).map(Stems::of).toList();
          byFirstStem.put(stems.get(0), new Entry(stems, new Sense(name, side == 0)));
        }
      }
    }
  }

  /** The longest phrase that starts at this token. In a tie, the phrase that ends first. */
  Optional<Found> findAt(List<Token> tokens, int start) {
    List<Integer> best = List.of();
    var senses = new HashSet<Sense>();
    for (Entry entry : byFirstStem.get(tokens.get(start).stem())) {
      List<Integer> positions = positionsOf(entry, tokens, start);
      if (positions.size() > best.size()
          || (positions.size() == best.size() && sum(positions) < sum(best))) {
        best = positions;
        senses.clear();
      }
      if (positions.equals(best)) {
        senses.add(entry.sense());
      }
    }
    return best.isEmpty() ? Optional.empty() : Optional.of(new Found(best, senses));
  }

  private static int sum(List<Integer> positions) {
    return positions.stream().mapToInt(Integer::intValue).sum();
  }

  private static List<Integer> positionsOf(Entry entry, List<Token> tokens, int start) {
    var positions = new ArrayList<Integer>();
    int next = start;
    boolean afterGap = false;
    for (String stem : entry.stems()) {
      if (stem.equals(GAP)) {
        afterGap = true;
        continue;
      }
      int from = next;
      while (afterGap && next < tokens.size() && !isParticle(tokens, next, stem, next == from)) {
        next++;
      }
      if (next == tokens.size()
          || !tokens.get(next).stem().equals(stem)
          || tokens.get(next).sentence() != tokens.get(start).sentence()) {
        return List.of();
      }
      positions.add(next++);
      afterGap = false;
    }
    return positions;
  }

  /** Distinguishes "switch the sound on" from "switch themes on my profile". */
  private static boolean isParticle(List<Token> tokens, int at, String stem, boolean followsVerb) {
    Token token = tokens.get(at);
    if (!token.stem().equals(stem) || token.isQuoted()) {
      return false;
    }
    return followsVerb
        || !stem.equals("on")
        || at + 1 == tokens.size()
        || tokens.get(at + 1).afterPause()
        || (tokens.get(at + 1).isFunctionWord()
            && !tokens.get(at + 1).is(FunctionWordRole.DETERMINER));
  }

  static List<String> lines(String file) {
    try {
      return Resources.readLines(Resources.getResource(Lexicon.class, file), UTF_8).stream()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
