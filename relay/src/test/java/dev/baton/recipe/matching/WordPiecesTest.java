package dev.baton.recipe.matching;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ids are those that Hugging Face's {@code tokenizers} 0.23.2 gives with the same file. */
class WordPiecesTest {
  private static WordPieces pieces;

  @BeforeAll
  static void read() throws IOException {
    try (var vocabulary = Embedder.class.getResourceAsStream(Embedder.TOKENIZER)) {
      pieces = new WordPieces(vocabulary);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Hello, World! | 7592 1010 2088 999
          unaffable embeddings | 14477 20961 3468 7861 8270 4667 2015
          Crème BRÛLÉE | 13675 21382 7987 9307 2063
          ana/tools#42 costs $10.99 | 9617 1013 5906 1001 4413 5366 1002 2184 1012 5585
          don’t “quote” me | 2123 1521 1056 1523 14686 1524 2033
          東京 tower | 1879 1755 3578
          Привет | 1194 16856 10325 25529 15290 22919
          a ☃ b | 1037 100 1038
          """)
  void tokenIdsMatchTheReferenceTokenizer(String text, String ids) {
    assertThat(pieces.tokenize(text).stream().map(String::valueOf).collect(joining(" ")))
        .isEqualTo(ids);
  }

  @Test
  void aSoftHyphenIsDroppedAndAnOverlongWordIsUnknown() {
    assertThat(pieces.tokenize("soft" + (char) 0xAD + "ware")).containsExactly(4007);
    assertThat(pieces.tokenize("x".repeat(101))).containsExactly(WordPieces.UNKNOWN);
  }
}
