package dev.baton.store;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclEntryFlag;
import java.nio.file.attribute.AclFileAttributeView;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Each system's rules for paths and permissions, on a file system in memory. */
class OtherSystemsTest {
  private static final String USER = System.getProperty("user.name");

  @AutoClose private final FileSystem unix = Jimfs.newFileSystem(Configuration.unix());

  @AutoClose
  private final FileSystem windows =
      Jimfs.newFileSystem(
          Configuration.windows().toBuilder()
              .setAttributeViews("basic", "owner", "dos", "acl")
              .setDefaultAttributeValue("owner:owner", "Administrators")
              .build());

  @Test
  void linuxFollowsXdgUnlessItIsRelative() {
    Path home = unix.getPath("/home/me");

    assertThat(DataFolder.defaultPath("Linux", home, Map.of("XDG_DATA_HOME", "/data")))
        .hasToString("/data/baton");
    for (String unusable : List.of("", "data")) {
      assertThat(DataFolder.defaultPath("Linux", home, Map.of("XDG_DATA_HOME", unusable)))
          .hasToString("/home/me/.local/share/baton");
    }
  }

  @Test
  void macOsUsesApplicationSupport() {
    assertThat(DataFolder.defaultPath("Mac OS X", unix.getPath("/Users/me"), Map.of()))
        .hasToString("/Users/me/Library/Application Support/Baton");
  }

  @Test
  void windowsUsesLocalAppData() {
    Path home = windows.getPath("C:\\Users\\Zoë B");

    assertThat(DataFolder.defaultPath("Windows 11", home, Map.of("LOCALAPPDATA", "D:\\Local")))
        .hasToString("D:\\Local\\Baton");
    assertThat(DataFolder.defaultPath("Windows 11", home, Map.of()))
        .hasToString("C:\\Users\\Zoë B\\AppData\\Local\\Baton");
  }

  @Test
  void aNewFolderOnWindowsIsOpenToItsOwnerAndThisUserAlone() throws IOException {
    DataFolder folder = DataFolder.open(windows.getPath("C:\\Bâton data"));

    assertThat(folder.database()).exists();
    assertThat(accessTo(folder.path()))
        .allMatch(entry -> entry.flags().contains(AclEntryFlag.FILE_INHERIT))
        .extracting(entry -> entry.principal().getName())
        .containsExactly("Administrators", USER);
  }

  @Test
  void anExistingFolderKeepsItsAccessList() throws IOException {
    Path shared = Files.createDirectory(windows.getPath("C:\\shared"));
    List<AclEntry> before = accessTo(shared);

    DataFolder.open(shared);

    assertThat(accessTo(shared)).isEqualTo(before);
  }

  @Test
  void aVolumeWithoutAnyPermissionsCanBeUsed() {
    assertThat(DataFolder.open(unix.getPath("/stick/baton")).database()).exists();
  }

  private static List<AclEntry> accessTo(Path path) throws IOException {
    return Files.getFileAttributeView(path, AclFileAttributeView.class).getAcl();
  }
}
