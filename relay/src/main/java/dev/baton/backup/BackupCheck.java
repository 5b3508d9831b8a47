package dev.baton.backup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.MoreFiles;
import dev.baton.failure.FailureException;
import dev.baton.store.DatabaseFile;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides whether a file may be restored. It only ever reads the file; SQLite opens a copy. */
record BackupCheck(Path file) {
  private static final String SQLITE_MAGIC = "SQLite format 3\0";
  private static final int HEADER_BYTES = 100;
  private static final int SCHEMA_OFFSET = 60;
  private static final String NO_BACKUP = "is not a Baton backup";
  private static final String DAMAGED =
      "is damaged: it was cut short or changed after it was made. Use another copy, or an older backup";

  /** Checks the file's header and format version, before anything is copied. */
  void requireValidHeader() throws IOException {
    if (!Files.isRegularFile(file)) {
      throw refusal(Files.exists(file) ? "is not a file" : "does not exist");
    }
    byte[] header = MoreFiles.asByteSource(file).slice(0, HEADER_BYTES).read();
    String start = new String(header, ISO_8859_1);
    if (header.length == 0) {
      throw refusal("is empty");
    } else if (start.startsWith("\037\213") || start.startsWith("PK\3\4")) {
      throw refusal("is compressed. Unpack it first");
    } else if (!start.startsWith(SQLITE_MAGIC)) {
      throw refusal(start.contains(SQLITE_MAGIC.trim()) ? DAMAGED : NO_BACKUP);
    } else if (header.length < HEADER_BYTES) {
      throw refusal(DAMAGED);
    }
    if (ByteBuffer.wrap(header).getInt(SCHEMA_OFFSET) > DatabaseFile.LATEST
        || BackupTrailer.readFrom(file)
            .filter(found -> found.format() > BackupTrailer.FORMAT)
            .isPresent()) {
      throw refusal("was written by a newer Baton. Update Baton to restore it");
    }
  }

  /**
   * Checks every byte of the file's copy, and removes the copy's trailer.
   *
   * @return when the backup was made; empty for a plain copy of a database, which has no trailer
   */
  Optional<Instant> requireIntact(Path copy) throws IOException {
    Optional<BackupTrailer> trailer = BackupTrailer.readFrom(copy);
    if (trailer.isPresent()
        ? !trailer.get().matchesChecksum(copy)
        : BackupTrailer.isMarkedAsBackup(copy)) {
      throw refusal(DAMAGED);
    }
    if (trailer.isPresent()) {
      trailer.get().removeFrom(copy);
    }
    try (var database = new DatabaseFile(copy)) {
      database.checkIntegrity();
      if (database.schema() < 1
          || !Stream.of("workspace", "agent", "browser", "handoff").allMatch(database::hasTable)) {
        throw refusal(NO_BACKUP);
      }
    } catch (StoreException e) {
      throw StoreException.Fault.findIn(e).orElse(null) == StoreException.Fault.DAMAGED
          ? refusal(DAMAGED)
          : e;
    }
    return trailer.map(BackupTrailer::madeAt);
  }

  private FailureException refusal(String why) {
    return FailureException.invalid(file + " " + why + ". Nothing was changed.");
  }
}
