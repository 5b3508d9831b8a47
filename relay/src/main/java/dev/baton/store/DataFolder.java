package dev.baton.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that holds all lasting state. Only its owner may enter it. */
public record DataFolder(Path path) {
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

  private static Path folderIn(@Nullable String variable, Path fallback) {
    return variable == null || variable.isBlank() ? fallback : Path.of(variable);
  }

  /** Makes the folder if need be. One that holds other things keeps its permissions. */
  public static DataFolder open(Path path) {
    var folder = new DataFolder(path.toAbsolutePath().normalize());
    try {
      Files.createDirectories(folder.path);
      try (Stream<Path> entries = Files.list(folder.path)) {
        if (entries.findAny().isEmpty()) {
          restrict(folder.path, "rwx------");
        }
      }
      restrict(Files.createDirectories(folder.files()), "rwx------");
      // SQLite gives its journal the permissions of the database.
      if (folder.database().toFile().createNewFile()) {
        restrict(folder.database(), "rw-------");
      }
    } catch (IOException e) {
      throw new StoreException(
          "Cannot use %s as the data folder (%s). Choose another with --data."
              .formatted(folder.path, e.getClass().getSimpleName()),
          e);
    }
    return folder;
  }

  /** On Windows a user's application data is private already. */
  private static void restrict(Path path, String permissions) throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(permissions));
    }
  }

  public Path database() {
    return path.resolve("baton.db");
  }

  public Path files() {
    return path.resolve("files");
  }

  public Path extension() {
    return path.resolve("extension");
  }
}
