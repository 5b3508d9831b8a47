package dev.baton.files;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.io.ByteStreams;
import dev.baton.cluster.Member;
import dev.baton.cluster.Members;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Protocol;
import dev.baton.store.Database;
import dev.baton.token.Secrets;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.MimeTypes;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/**
 * Stores uploads and downloads until they expire. Content is streamed, never fully in memory. It is
 * on the disk of one relay, and the database records which.
 */
public final class FileStore {
  private static final Duration LINK_TTL = Duration.ofMinutes(15);
  private static final int MAX_NAME_LENGTH = 255;
  private static final Pattern ID = Pattern.compile("f_[a-z2-7]{12}");
  private static final String ANY_TYPE = "application/octet-stream";
  private static final Pattern MEDIA_TYPE = Pattern.compile("[\\w.+-]{1,100}/[\\w.+-]{1,100}");

  private record Expired(String id, String folder) {}

  private final Database database;
  private final Members members;
  private final Path folder;
  private final Duration retention;
  private final FileQuota quota;
  private final Clock clock;

  public FileStore(
      Database database,
      Members members,
      Path folder,
      Duration retention,
      long quota,
      Clock clock) {
    this.database = database;
    this.members = members;
    this.folder = folder;
    this.retention = retention;
    this.quota = new FileQuota(folder, quota);
    this.clock = clock;
  }

  public static FailureException tooLarge() {
    return new FailureException(ErrorCode.TOO_LARGE, "A file has at most 100 MiB.");
  }

  /** Throws unless a file of this size would fit now. A negative size means unknown. */
  public void requireRoom(AgentId owner, long size) {
    long unused = quota.reserve(usageOf(owner), size);
  }

  private FileQuota.Usage usageOf(AgentId owner) {
    return database.query(
"""
SELECT coalesce(sum(size), 0) AS bytes, count(*) AS files,
  (SELECT coalesce(sum(size), 0) FROM file WHERE name = '' AND folder = :folder) AS arriving_bytes
FROM file WHERE agent_id = :owner
""",
        query ->
            query
                .bind("owner", owner)
                .bind("folder", folderId())
                .mapTo(FileQuota.Usage.class)
                .one());
  }

  /**
   * Stores a file. Without a usable {@code mediaType}, the name's extension decides the type.
   *
   * @param declared the content's size; negative if it is not known
   */
  public StoredFile add(
      AgentId owner, String name, @Nullable String mediaType, InputStream content, long declared)
      throws IOException {
    String id = Secrets.newId("f_");
    Path path = folder.resolve(id);
    // Insert the row first, so that clean-up also finds a file that a crash left half written.
    long maxSize =
        database.transactionOn(
            owner,
            () -> {
              long reserved = quota.reserve(usageOf(owner), declared);
              database.update(
"""
INSERT INTO file (id, agent_id, name, media_type, size, created_at, folder)
VALUES (:id, :owner, '', '', :size, :now, :folder)
""",
                  update ->
                      update
                          .bind("id", id)
                          .bind("owner", owner)
                          .bind("size", reserved)
                          .bind("folder", folderId())
                          .bind("now", clock.millis()));
              return reserved;
            });
    try {
      long size = Files.copy(ByteStreams.limit(content, maxSize + 1), path);
      if (size > maxSize) {
        throw size > Protocol.MAX_FILE_BYTES ? tooLarge() : FileQuota.full();
      }
      return setMetadata(new StoredFile(id, name, ANY_TYPE, size, path), name, mediaType);
    } catch (IOException | RuntimeException e) {
      remove(id);
      throw e;
    }
  }

  public StoredFile setMetadata(StoredFile file, String name, @Nullable String mediaType) {
    String sanitized = sanitizeName(name);
    var updated =
        new StoredFile(
            file.id(), sanitized, mediaTypeOf(sanitized, mediaType), file.size(), file.path());
    database.update(
        "UPDATE file SET name = :name, media_type = :mediaType, size = :size WHERE id = :id",
        update -> update.bindMethods(updated));
    return updated;
  }

  /** The last part of a path, without characters that could break a header or disguise the name. */
  public static String sanitizeName(String name) {
    String sanitized =
        name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1)
            .replaceAll("\\p{C}", "")
            .strip();
    return sanitized.isEmpty()
        ? "file"
        : sanitized.substring(Math.max(0, sanitized.length() - MAX_NAME_LENGTH));
  }

  public static String mediaTypeOf(String name, @Nullable String declared) {
    String type = declared == null ? "" : Ascii.toLowerCase(declared.split(";", 2)[0].strip());
    // curl sends the form media type by default, so that type says nothing about the content.
    boolean isSpecific =
        MEDIA_TYPE.matcher(type).matches()
            && !type.equals(ANY_TYPE)
            && !type.equals("application/x-www-form-urlencoded");
    return isSpecific
        ? type
        : requireNonNullElse(MimeTypes.DEFAULTS.getMimeByExtension(name), ANY_TYPE);
  }

  public StoredFile getOwned(AgentId owner, String id) {
    StoredFile file =
        database
            .query(
                "SELECT * FROM file WHERE id = :id AND agent_id = :owner AND created_at > :since",
                query ->
                    query
                        .bind("id", id)
                        .bind("owner", owner)
                        .bind("since", clock.millis() - retention.toMillis())
                        .map(this::read)
                        .findFirst())
            .orElseThrow(
                () ->
                    FailureException.invalid(
                        "You have no file with that file_id; it may have expired. Send it again to POST /v1/files."));
    Optional<Member> unusedButRunning = findOtherHolder(id);
    return file;
  }

  /** The other relay that has the file's content. Throws if that one is not running. */
  public Optional<Member> findOtherHolder(String id) {
    if (!members.isShared()) {
      return Optional.empty();
    }
    return database
        .query(
            "SELECT folder FROM file WHERE id = :id AND folder != :folder",
            query -> query.bind("id", id).bind("folder", folderId()).mapTo(String.class).findOne())
        .map(other -> members.findOtherOn(other).orElseThrow(FileStore::holderIsAway));
  }

  public static FailureException holderIsAway() {
    return FailureException.invalid(
        "That file is on a relay that is not running. Try again shortly, or send or download it again.");
  }

  private String folderId() {
    return members.self().folder();
  }

  /** A file whose content is complete, on any relay. */
  public Optional<StoredFile> find(String id) {
    return database.query(
        "SELECT * FROM file WHERE id = :id AND name != ''",
        query -> query.bind("id", id).map(this::read).findOne());
  }

  /** The complete files on this relay's disk, the newest first. */
  public List<StoredFile> listHere() {
    return database.query(
        "SELECT * FROM file WHERE folder = :folder AND name != '' ORDER BY created_at DESC",
        query -> query.bind("folder", folderId()).map(this::read).list());
  }

  /** Takes a file's content over from a relay that stops. */
  public void adopt(StoredFile file, InputStream content) throws IOException {
    long unused = quota.reserve(new FileQuota.Usage(0, 0, 0), file.size());
    try {
      Files.copy(content, file.path(), StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      Files.deleteIfExists(file.path());
      throw e;
    }
    int adopted =
        database.update(
            "UPDATE file SET folder = :folder WHERE id = :id",
            update -> update.bind("folder", folderId()).bind("id", file.id()));
    if (adopted == 0) {
      remove(file.id());
    }
  }

  /** Deletes the files that expired, or were taken over, while this relay was not running. */
  public void removeUnlisted() {
    Set<String> listed =
        database.query(
            "SELECT id FROM file WHERE folder = :folder",
            query -> query.bind("folder", folderId()).mapTo(String.class).set());
    for (File file : requireNonNullElse(folder.toFile().listFiles(), new File[0])) {
      if (ID.matcher(file.getName()).matches() && !listed.contains(file.getName())) {
        // A file that stays only wastes space.
        boolean unused = file.delete();
      }
    }
  }

  /** Creates a short-lived secret URL path at which anyone can fetch the file. */
  public String share(StoredFile file) {
    String secret = Secrets.newSecret("");
    database.update(
        "UPDATE file SET link_hash = :hash WHERE id = :id",
        update -> update.bind("hash", Secrets.hash(secret)).bind("id", file.id()));
    return "/v1/files/" + secret;
  }

  public Optional<StoredFile> findShared(String secret) {
    return database.query(
"""
SELECT file.* FROM file JOIN agent ON agent.id = agent_id
WHERE link_hash = :hash AND created_at > :since AND NOT revoked
""",
        query ->
            query
                .bind("hash", Secrets.hash(secret))
                .bind("since", clock.millis() - Math.min(LINK_TTL.toMillis(), retention.toMillis()))
                .map(this::read)
                .findFirst());
  }

  public void remove(String id) {
    try {
      Files.deleteIfExists(folder.resolve(id));
      database.update("DELETE FROM file WHERE id = :id", update -> update.bind("id", id));
    } catch (IOException stillOpen) {
      // Windows cannot delete a file that is being read. Its row stays for the next clean-up.
    }
  }

  /** Each relay removes its own files, and the leader also the rows of relays that are gone. */
  public void removeExpired() {
    List<Expired> expired =
        database.query(
            "SELECT id, folder FROM file WHERE created_at <= :time",
            query ->
                query
                    .bind("time", clock.millis() - retention.toMillis())
                    .mapTo(Expired.class)
                    .list());
    for (Expired file : expired) {
      if (file.folder.equals(folderId())
          || (members.isLeader() && members.findOtherOn(file.folder).isEmpty())) {
        remove(file.id);
      }
    }
  }

  private StoredFile read(ResultSet row, StatementContext context) throws SQLException {
    String id = row.getString("id");
    return new StoredFile(
        id,
        row.getString("name"),
        row.getString("media_type"),
        row.getLong("size"),
        folder.resolve(id));
  }
}
