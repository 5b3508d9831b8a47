package dev.baton.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The last line of a backup: its format, when it was made, and a checksum of all before it. SQLite
 * ignores what follows its last page, so a backup is still a database that any tool can read. Its
 * own check would miss a changed value.
 *
 * @param sealed how many bytes the checksum covers
 */
record BackupTrailer(int format, Instant madeAt, String sha256, long sealed) {
  static final int FORMAT = 1;

  private static final Pattern LINE =
      Pattern.compile("\nbaton-backup ([0-9]{1,4}) ([0-9]{1,12}) ([0-9a-f]{64})\n\\z");
  private static final int LONGEST = 128;

  /**
   * "BATN", as SQLite's application id. It tells a backup that lost its seal from a plain database.
   */
  private static final byte[] MARK = "BATN".getBytes(ISO_8859_1);

  private static final int MARK_AT = 68;

  static void putOn(Path file, Instant madeAt) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.write(ByteBuffer.wrap(MARK), MARK_AT);
      long size = channel.size();
      String line =
          "\nbaton-backup " + FORMAT + " " + madeAt.getEpochSecond() + " " + sum(file, size) + "\n";
      ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(ISO_8859_1));
      while (bytes.hasRemaining()) {
        channel.write(bytes, size + bytes.position());
      }
      channel.force(true);
    }
  }

  static boolean isExpectedOn(Path file) throws IOException {
    return MoreFiles.asByteSource(file)
        .slice(MARK_AT, MARK.length)
        .contentEquals(ByteSource.wrap(MARK));
  }

  static Optional<BackupTrailer> on(Path file) throws IOException {
    long size = Files.size(file);
    byte[] end = MoreFiles.asByteSource(file).slice(Math.max(0, size - LONGEST), LONGEST).read();
    Matcher line = LINE.matcher(new String(end, ISO_8859_1));
    return line.find()
        ? Optional.of(
            new BackupTrailer(
                Integer.parseInt(line.group(1)),
                Instant.ofEpochSecond(Long.parseLong(line.group(2))),
                line.group(3),
                size - line.group().length()))
        : Optional.empty();
  }

  boolean fits(Path file) throws IOException {
    return sum(file, sealed).equals(sha256);
  }

  /** Leaves a plain database. */
  void takeOff(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.truncate(sealed).write(ByteBuffer.allocate(MARK.length), MARK_AT);
    }
  }

  private static String sum(Path file, long length) throws IOException {
    return MoreFiles.asByteSource(file).slice(0, length).hash(Hashing.sha256()).toString();
  }
}
