package dev.baton.store;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclEntryPermission;
import java.nio.file.attribute.AclEntryType;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.nio.file.attribute.UserPrincipalNotFoundException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** Restricts files to their owner: by POSIX permissions, or on Windows by an access list. */
public final class FilePermissions {
  private static final Set<PosixFilePermission> OWNER =
      PosixFilePermissions.fromString("rwx------");

  private FilePermissions() {}

  /** On POSIX systems, creates the file with owner-only permissions in one step. */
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
      // An existing file is left as it is.
    }
  }

  public static void restrict(Path path) throws IOException {
    try {
      if (isOpenToOthers(path)) {
        var permissions = new HashSet<>(Files.getPosixFilePermissions(path));
        permissions.retainAll(OWNER);
        Files.setPosixFilePermissions(path, permissions);
      }
    } catch (FileSystemException notPermitted) {
      // A mounted volume often belongs to another user. The doctor command reports it.
    }
  }

  /**
   * Restricts a new folder, and everything later created in it, to this user. Outside the user's
   * profile, Windows would let it inherit access for everyone.
   */
  static void replaceInheritedAccess(Path folder) throws IOException {
    var list = Files.getFileAttributeView(folder, AclFileAttributeView.class);
    if (isPosix(folder) || list == null) {
      return;
    }
    try {
      // A folder created from an elevated prompt is owned by the administrators, not the user.
      UserPrincipal user =
          folder
              .getFileSystem()
              .getUserPrincipalLookupService()
              .lookupPrincipalByName(System.getProperty("user.name"));
      list.setAcl(
          Stream.of(list.getOwner(), user).distinct().map(FilePermissions::fullAccess).toList());
    } catch (FileSystemException | UserPrincipalNotFoundException unsupported) {
      // A FAT volume or a network share has no such access lists, so its own rules apply.
    }
  }

  private static AclEntry fullAccess(UserPrincipal user) {
    return AclEntry.newBuilder()
        .setType(AclEntryType.ALLOW)
        .setPrincipal(user)
        .setPermissions(AclEntryPermission.values())
        .setFlags(AclEntryFlag.FILE_INHERIT, AclEntryFlag.DIRECTORY_INHERIT)
        .build();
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
