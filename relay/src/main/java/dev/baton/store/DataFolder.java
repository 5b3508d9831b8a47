package dev.baton.store;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that holds all persistent state. Only its owner has access. */
public record DataFolder(Path path) {
  /** The suffixes of SQLite's journal files, which can hold a database's latest changes. */
  public static final List<String> JOURNALS = List.of("-wal", "-journal");

  private static final String NEW = ".new";

  /** Where the operating system wants a user's application data. */
  public static Path defaultPath(String osName, Path home, Map<String, String> environment) {
    if (osName.startsWith("Windows")) {
      return folderIn(environment.get("LOCALAPPDATA"), home.resolve("AppData/Local"))
          .resolve("Baton");
    }
    if (osName.startsWith("Mac")) {
      return home.resolve("Library/Application Support/Baton");
    }
    return folderIn(environment.get("XDG_DATA_HOME"), home.resolve(".local/share"))
        .resolve("baton");
  }

  /**
   * The path in an environment variable, or the fallback. A relative path is ignored: the data must
   * not depend on where a command is run.
   */
  public static Path folderIn(@Nullable String variable, Path fallback) {
    Path named = fallback.getFileSystem().getPath(variable == null ? "" : variable);
    return named.isAbsolute() ? named : fallback;
  }

  /**
   * Creates the folder if needed, and removes other users' access. A folder that also holds other
   * files keeps its permissions, and only Baton's own files are restricted.
   */
  public static DataFolder open(Path path) {
    var folder = new DataFolder(path.toAbsolutePath().normalize());
    folder.requireDatabaseIfServed();
    return folder.create(true);
  }

  /** As {@link #open}, for a relay whose database is in PostgreSQL. */
  public static DataFolder openWithoutDatabase(Path path) {
    return new DataFolder(path.toAbsolutePath().normalize()).create(false);
  }

  private DataFolder create(boolean withDatabase) {
    try {
      boolean isNew = Files.notExists(path);
      Files.createDirectories(path);
      if (isNew) {
        FilePermissions.replaceInheritedAccess(path);
      }
      if (holdsOnlyOwnFiles()) {
        FilePermissions.restrict(path);
      }
      FilePermissions.restrict(Files.createDirectories(files()));
      if (!withDatabase) {
        createId();
      } else if (Files.notExists(database())) {
        FilePermissions.createIfAbsent(newDatabaseMarkerOf(database()));
        // SQLite gives its journal the permissions of the database.
        FilePermissions.createIfAbsent(database());
      }
      FilePermissions.createIfAbsent(lock());
      for (Path file : databaseFiles()) {
        FilePermissions.restrict(file);
      }
    } catch (IOException e) {
      throw unusable(path, e);
    }
    return this;
  }

  private void createId() throws IOException {
    if (id().isEmpty()) {
      Files.writeString(idFile(), UUID.randomUUID() + "\n");
    }
  }

  /**
   * Tells this folder from those of the other relays on a shared database, which records where a
   * file or a managed browser's profile is. Empty if no such relay has used the folder.
   */
  public String id() {
    try {
      return Files.exists(idFile()) ? Files.readString(idFile()).strip() : "";
    } catch (IOException e) {
      throw unusable(path, e);
    }
  }

  /** Whether a relay on PostgreSQL has used the folder, and it has no database of its own. */
  public boolean belongsToPostgres() {
    return Files.exists(idFile()) && Files.notExists(database());
  }

  public Path idFile() {
    return path.resolve("folder.id");
  }

  /**
   * Throws if a relay is running and its database file is missing, because creating a new one would
   * destroy that relay's latest changes.
   */
  public void requireDatabaseIfServed() {
    if (hasLostDatabase() && RelayLock.isHeld(this)) {
      throw new StoreException(StoreException.Fault.GONE.message, null);
    }
  }

  /** Whether the folder had a database, and has none now. The lock file is made after it. */
  public boolean hasLostDatabase() {
    return Files.exists(lock()) && Files.notExists(database()) && Files.notExists(idFile());
  }

  static StoreException unusable(Path path, IOException cause) {
    return cause instanceof FileAlreadyExistsException
        ? new StoreException(
            cause.getMessage() + " is a file. Choose a folder for the data with --data.", cause)
        : StoreException.because("Cannot use " + path + " as the data folder (--data)", cause);
  }

  public boolean holdsOnlyOwnFiles() throws IOException {
    try (Stream<Path> entries = Files.list(path)) {
      return entries.allMatch(
          entry ->
              entriesBesideDatabase().contains(entry)
                  || entry.toString().startsWith(database().toString()));
    }
  }

  /** Whether a relay or a command has ever stored anything here. */
  public boolean hasDatabase() {
    return database().toFile().length() > 0;
  }

  /** Whether the extension is where the relay unpacks it. */
  public boolean hasExtension() {
    return Files.exists(extension().resolve("manifest.json"));
  }

  /** Whether the database has no content, and is not one that was just made. */
  public boolean hasEmptiedDatabase() {
    return isEmptied(database());
  }

  /** The order of the checks keeps the answer right while another process creates the database. */
  static boolean isEmptied(Path database) {
    return Files.exists(database)
        && Files.notExists(newDatabaseMarkerOf(database))
        && database.toFile().length() == 0;
  }

  /** The marker file that exists beside a new database until its tables are created. */
  static Path newDatabaseMarkerOf(Path database) {
    return database.resolveSibling(database.getFileName() + NEW);
  }

  /** The database, and the files that are kept beside it while it is new or open. */
  public List<Path> databaseFiles() {
    return Stream.concat(Stream.of("", "-shm", NEW), JOURNALS.stream())
        .map(end -> path.resolve(database() + end))
        .toList();
  }

  /** Whether {@code file} is one of Baton's own entries or is inside one, following links. */
  public boolean owns(Path file) throws IOException {
    Path real = realPathOf(file.toAbsolutePath());
    for (Path own : Iterables.concat(databaseFiles(), entriesBesideDatabase())) {
      if (real.startsWith(realPathOf(own))) {
        return true;
      }
    }
    return false;
  }

  private List<Path> entriesBesideDatabase() {
    return List.of(lock(), idFile(), files(), extension(), browsers());
  }

  private static Path realPathOf(Path file) throws IOException {
    Path parent = file.getParent();
    try {
      return file.toRealPath();
    } catch (FileSystemException absent) {
      return parent == null ? file : realPathOf(parent).resolve(file.getFileName());
    }
  }

  Path lock() {
    return path.resolve("relay.lock");
  }

  public Path database() {
    return path.resolve("baton.db");
  }

  public Path files() {
    return path.resolve("files");
  }

  /** Holds a folder for each managed browser. */
  public Path browsers() {
    return path.resolve("browsers");
  }

  public Path extension() {
    return path.resolve("extension");
  }
}
