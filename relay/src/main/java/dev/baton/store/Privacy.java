package dev.baton.store;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Keeps files to their owner. On Windows a user's own folders are private already. */
public final class Privacy {
  private static final Set<PosixFilePermission> OWNER =
      PosixFilePermissions.fromString("rwx------");

  private Privacy() {}

  /** A new file is private from its first moment. */
  static void createIfAbsent(Path file) throws IOException {
    try {
      if (isPosix(file)) {
        Files.createFile(
            file,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      } else {
        Files.createFile(file);
      }
    } catch (FileAlreadyExistsException present) {
      // It keeps its content.
    }
  }

  static void restrict(Path path) throws IOException {
    try {
      if (isOpenToOthers(path)) {
        var permissions = new HashSet<>(Files.getPosixFilePermissions(path));
        permissions.retainAll(OWNER);
        Files.setPosixFilePermissions(path, permissions);
      }
    } catch (FileSystemException notOursToChange) {
      // A mounted volume often belongs to another user. The doctor tells of it.
    }
  }

  public static boolean isOpenToOthers(Path path) throws IOException {
    try {
      return isPosix(path) && !OWNER.containsAll(Files.getPosixFilePermissions(path));
    } catch (NoSuchFileException absent) {
      return false;
    }
  }

  private static boolean isPosix(Path path) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix");
  }
}
