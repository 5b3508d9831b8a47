package dev.baton.managed;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.baton.protocol.BrowserId;
import dev.baton.store.DataFolder;
import dev.baton.store.FilePermissions;
import dev.baton.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/**
 * A managed browser's own folder: its profile, its copy of the extension, its downloads and logs.
 */
public record BrowserFolder(Path path) {
  public static BrowserFolder of(DataFolder data, BrowserId id) {
    return new BrowserFolder(data.browsers().resolve(id.value()));
  }

  /** Only the folder's owner may enter it, also where the data folder is open to others. */
  void create() throws IOException {
    FilePermissions.restrict(Files.createDirectories(path.resolveSibling("")));
    FilePermissions.restrict(Files.createDirectories(path));
  }

  Path profile() {
    return path.resolve("profile");
  }

  Path extension() {
    return path.resolve("extension");
  }

  Path downloads() {
    return path.resolve("downloads");
  }

  Path log() {
    return path.resolve("chromium.log");
  }

  /** Does nothing if the folder is absent. */
  public void delete() {
    try {
      deleteTree(path);
    } catch (IOException e) {
      throw StoreException.because("Cannot delete " + path, e);
    }
  }

  static void deleteTree(Path root) throws IOException {
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      MoreFiles.deleteRecursively(root, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
