package dev.baton.managed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.io.BaseEncoding;
import dev.baton.extension.ExtensionFolder;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.SharedRules;
import dev.baton.protocol.Wire;
import dev.baton.store.StoreException;
import dev.baton.token.Secrets;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A managed browser's copy of the extension. It has the same code as a person's, and two more
 * permissions, by which the extension knows that it is managed. Only then does it read the files
 * that this class puts beside it.
 */
public record ExtensionCopy(BrowserFolder folder) {
  private static final List<String> MORE_PERMISSIONS = List.of("declarativeNetRequest", "proxy");
  public static final Duration INVITATION_TTL = Duration.ofMinutes(10);

  /** The content of {@link SharedRules#MANAGED_START_FILE}. */
  record Start(
      String relayUrl,
      BrowserId browserId,
      String browserName,
      String secret,
      boolean hasNoScreen,
      boolean allSites,
      @Nullable String firstUrl) {}

  record Invitation(String secret, long expiresAt) {}

  /** Writes the jar's extension, unless the copy has it. */
  void update(Profile profile) throws IOException, URISyntaxException {
    Map<String, byte[]> files = ExtensionFolder.files();
    var json = new ObjectMapper();
    JsonNode manifest = json.readTree(files.get(ExtensionFolder.MANIFEST));
    MORE_PERMISSIONS.forEach(manifest.withArrayProperty("permissions")::add);
    files.put(ExtensionFolder.MANIFEST, json.writeValueAsBytes(manifest));
    for (var file : files.entrySet()) {
      Path target = folder.extension().resolve(file.getKey());
      if (Files.notExists(target) || !Arrays.equals(file.getValue(), Files.readAllBytes(target))) {
        profile.forgetServiceWorkers();
        write(file.getKey(), file.getValue());
      }
    }
  }

  void writeStart(Start start) throws IOException {
    write(SharedRules.MANAGED_START_FILE, Wire.encode(start).getBytes(UTF_8));
  }

  /**
   * Makes an Add a phone link, which works whether or not the browser is running.
   *
   * @return the end of the link's fragment: the invitation's id, a dot and its secret
   */
  public String invite(Instant now) {
    String id = Secrets.newId("i");
    String secret = BaseEncoding.base64Url().omitPadding().encode(Secrets.bytes(32));
    var invitation = new Invitation(secret, now.plus(INVITATION_TTL).toEpochMilli());
    try {
      folder.create();
      deleteExpiredInvitations(now);
      write(SharedRules.MANAGED_INVITATIONS_FOLDER + id, Wire.encode(invitation).getBytes(UTF_8));
    } catch (IOException e) {
      throw StoreException.because("Cannot write to " + folder.path(), e);
    }
    return id + "." + secret;
  }

  private void deleteExpiredInvitations(Instant now) throws IOException {
    Path invitations = folder.extension().resolve(SharedRules.MANAGED_INVITATIONS_FOLDER);
    try (var files = Files.newDirectoryStream(Files.createDirectories(invitations))) {
      for (Path file : files) {
        if (Files.getLastModifiedTime(file).toInstant().plus(INVITATION_TTL).isBefore(now)) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private void write(String name, byte[] content) throws IOException {
    Path target = folder.extension().resolve(name);
    Files.createDirectories(target.getParent());
    Files.write(target, content);
  }
}
