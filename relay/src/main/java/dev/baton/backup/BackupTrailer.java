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
 * The last line of a backup: its format, when it was made, and a checksum of all preceding bytes.
 * SQLite ignores what follows its last page, so a backup is still a database that any tool can
 * read. SQLite's own integrity check would miss a changed value.
 *
 * @param contentBytes how many bytes the checksum covers
 */
record BackupTrailer(int format, Instant madeAt, String sha256, long contentBytes) {
  static final int FORMAT = 1;

  private static final Pattern LINE =
      Pattern.compile("\nbaton-backup ([0-9]{1,4}) ([0-9]{1,12}) ([0-9a-f]{64})\n\\z");
  private static final int MAX_LINE_BYTES = 128;

  /**
   * "BATN", as SQLite's application id. It distinguishes a backup that lost its trailer from a
   * plain database.
   */
  private static final byte[] APPLICATION_ID = "BATN".getBytes(ISO_8859_1);

  private static final int APPLICATION_ID_OFFSET = 68;

  static void appendTo(Path file, Instant madeAt) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel.write(ByteBuffer.wrap(APPLICATION_ID), APPLICATION_ID_OFFSET);
      long size = channel.size();
      String line =
          "\nbaton-backup "
              + FORMAT
              + " "
              + madeAt.getEpochSecond()
              + " "
              + checksum(file, size)
              + "\n";
      ByteBuffer bytes = ByteBuffer.wrap(line.getBytes(ISO_8859_1));
      while (bytes.hasRemaining()) {
        channel.write(bytes, size + bytes.position());
      }
      channel.force(true);
    }
  }

  static boolean isMarkedAsBackup(Path file) throws IOException {
    return MoreFiles.asByteSource(file)
        .slice(APPLICATION_ID_OFFSET, APPLICATION_ID.length)
        .contentEquals(ByteSource.wrap(APPLICATION_ID));
  }

  static Optional<BackupTrailer> readFrom(Path file) throws IOException {
    long size = Files.size(file);
    byte[] end =
        MoreFiles.asByteSource(file)
            .slice(Math.max(0, size - MAX_LINE_BYTES), MAX_LINE_BYTES)
            .read();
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

  boolean matchesChecksum(Path file) throws IOException {
    return checksum(file, contentBytes).equals(sha256);
  }

  /** Removes the trailer and the application id, which leaves a plain database. */
  void removeFrom(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, WRITE)) {
      channel
          .truncate(contentBytes)
          .write(ByteBuffer.allocate(APPLICATION_ID.length), APPLICATION_ID_OFFSET);
    }
  }

  private static String checksum(Path file, long length) throws IOException {
    return MoreFiles.asByteSource(file).slice(0, length).hash(Hashing.sha256()).toString();
  }
}
