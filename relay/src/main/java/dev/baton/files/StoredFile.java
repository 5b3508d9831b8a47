package dev.baton.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** An uploaded or downloaded file that the relay holds. Only its agent can use it. */
public record StoredFile(String id, String name, String mediaType, long size, Path path) {
  private static final int SMALL_TEXT_BYTES = 12_000;

  /** The content, if it is UTF-8 text that fits a reply. */
  public Optional<String> smallText() {
    if (size > SMALL_TEXT_BYTES || mediaType.equals("application/pdf")) {
      return Optional.empty();
    }
    try {
      return Optional.of(Files.readString(path))
          .filter(text -> text.chars().allMatch(c -> c >= ' ' || Character.isWhitespace(c)));
    } catch (IOException notText) {
      return Optional.empty();
    }
  }
}
