package dev.baton.recipe.matching;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** BERT's uncased WordPiece tokenizer. */
final class WordPieces {
  static final int UNKNOWN = 100;
  static final int START = 101;
  static final int END = 102;

  private static final int MAX_WORD_LENGTH = 100;
  private static final Pattern DROPPED = Pattern.compile("[\\p{Mn}\\p{Cf}\\x{FFFD}]");
  private static final Pattern WORD =
      Pattern.compile("[\\p{P}\\p{Punct}\\p{IsHan}]|[^\\p{P}\\p{Punct}\\p{IsHan}\\p{Z}\\p{Cc}]+");

  private final Map<String, Integer> ids = new HashMap<>();

  /** Reads the vocabulary of a Hugging Face {@code tokenizer.json}. */
  WordPieces(InputStream tokenizerJson) throws IOException {
    new ObjectMapper()
        .readTree(tokenizerJson)
        .at("/model/vocab")
        .properties()
        .forEach(piece -> ids.put(piece.getKey(), piece.getValue().intValue()));
  }

  List<Integer> tokenize(String text) {
    String bare =
        DROPPED
            .matcher(Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD))
            .replaceAll("");
    return WORD.matcher(bare)
        .results()
        .flatMap(word -> tokenizeWord(word.group()).stream())
        .toList();
  }

  private List<Integer> tokenizeWord(String word) {
    if (word.length() > MAX_WORD_LENGTH) {
      return List.of(UNKNOWN);
    }
    var pieces = new ArrayList<Integer>();
    for (int start = 0, end = word.length(); start < word.length(); ) {
      if (end == start) {
        return List.of(UNKNOWN);
      }
      Integer id = ids.get((start == 0 ? "" : "##") + word.substring(start, end));
      if (id == null) {
        end--;
      } else {
        pieces.add(id);
        start = end;
        end = word.length();
      }
    }
    return pieces;
  }
}
