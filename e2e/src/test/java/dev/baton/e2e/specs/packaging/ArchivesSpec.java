package dev.baton.e2e.specs.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.e2e.harness.Json;
import dev.baton.e2e.harness.Project;
import dev.baton.e2e.harness.Unchecked;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.List;
import java.util.jar.JarFile;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The contents of the jar and of the extension's zip for the Chrome Web Store. */
class ArchivesSpec {
  private static final Pattern DEBUG_FILE =
      Pattern.compile("(?i)\\.(pdb|dsym|debug|dbg|sym|map|java|tsx?)(/|$)|\\.DS_Store");

  @AutoClose private final JarFile jar = new JarFile(Project.JAR.toFile());

  @AutoClose
  private final ZipFile zip =
      new ZipFile(Project.ROOT.resolve("extension/target/baton-extension.zip").toFile());

  private final JsonNode manifest = Json.parse(read(zip, "manifest.json"));

  ArchivesSpec() throws IOException {}

  @Test
  void neitherHoldsADebugFileOrASourceMap() {
    for (var archive : List.of(jar, zip)) {
      assertThat(files(archive).filter(DEBUG_FILE.asPredicate())).isEmpty();
      assertThat(files(archive).filter(name -> name.endsWith(".js")))
          .isNotEmpty()
          .noneMatch(name -> read(archive, name).contains("sourceMappingURL"));
    }
    assertThat(Project.JAR.toFile().length()).as("the jar's weight").isLessThan(90_000_000);
  }

  @Test
  void theJarHasNativeCodeForEverySystem() {
    assertThat(files(jar).map(name -> name.replaceFirst(".*/native/(.*)/[^/]+", "$1")).distinct())
        .contains("Linux/x86_64", "Linux/aarch64", "Linux-Musl/x86_64", "Linux-Musl/aarch64")
        .contains("Mac/x86_64", "Mac/aarch64", "Windows/x86_64", "Windows/aarch64")
        .contains("linux-x64", "linux-aarch64", "osx-x64", "osx-aarch64", "win-x64");
  }

  @Test
  void theTrimmedIcuDataParsesEveryKindOfHostName() throws Exception {
    var path = new URL[] {Project.JAR.toUri().toURL()};
    try (var loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader())) {
      var parse = loader.loadClass("dev.baton.url.WebUrl").getMethod("tryParse", String.class);
      for (var good : List.of("Bücher", "例え", "مثال", "क्\u200dष", "می\u200cخواهم", "😀")) {
        assertThat(parse.invoke(null, "https://" + good + ".example")).asString().contains("xn--");
      }
      for (var bad : List.of("aא", "a\u200db", "\u0301a", "é.xn--0")) {
        assertThat(parse.invoke(null, "https://" + bad + ".example")).hasToString("Optional.empty");
      }
    }
  }

  @Test
  void licencesAndNoticesAreKept() {
    assertThat(files(jar).filter(name -> !name.endsWith(".class")))
        .contains("ThirdPartyNotices.txt", "META-INF/THIRD-PARTY.txt", "extension/LICENSE")
        .contains("META-INF/maven/org.xerial/sqlite-jdbc/LICENSE.zentus");
    assertThat(read(jar, "META-INF/NOTICE")).contains("Jackson", "Apache HttpClient");
    assertThat(read(zip, "THIRD-PARTY.txt")).contains("== preact ", "Permission is hereby granted");
  }

  @Test
  void theZipIsTheJarsExtensionWithoutItsKey() {
    assertThat(files(jar).filter(name -> name.startsWith("extension/")))
        .containsExactlyInAnyOrderElementsOf(files(zip).map("extension/"::concat).toList());
    var pinned = (ObjectNode) Json.parse(read(jar, "extension/manifest.json"));
    assertThat(pinned.remove("key")).isNotNull();
    assertThat(manifest).isEqualTo(pinned);
  }

  @Test
  void theZipMeetsTheStoresRules() throws IOException {
    assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
        .matches(Pattern.quote(manifest.required("version").asText()) + "(-.*)?");
    assertThat(manifest.required("description").asText()).hasSizeBetween(1, 132);
    for (var size : List.of(16, 32, 48, 128)) {
      var entry = zip.getEntry(manifest.requiredAt("/icons/" + size).asText());
      var icon = ImageIO.read(zip.getInputStream(entry));
      assertThat(List.of(icon.getWidth(), icon.getHeight())).containsOnly(size);
      if (size == 128) {
        assertThat(icon.getRGB(15, 64) >>> 24).as("a clear margin of 16 pixels").isZero();
      }
    }
  }

  @Test
  void eachPermissionIsUsedAndJustified() throws IOException {
    var scripts =
        files(zip)
            .filter(name -> name.endsWith(".js"))
            .map(name -> read(zip, name))
            .collect(Collectors.joining());
    assertThat(manifestList("permissions"))
        .allMatch(api -> Pattern.compile("chrome\\." + api + "[.\\[]").matcher(scripts).find());

    var section =
        Files.readString(Project.ROOT.resolve("docs/security.md"))
            .replaceFirst("(?s).*## The extension's permissions(.*?)(\n#.*|$)", "$1");
    var firstCells = Pattern.compile("(?m)^\\| (`[^|]+`) \\| \\S").matcher(section).results();
    assertThat(firstCells.map(row -> row.group(1)).flatMap(ArchivesSpec::quotedIn))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of("permissions", "optional_permissions", "host_permissions")
                .flatMap(this::manifestList)
                .toList());
  }

  private Stream<String> manifestList(String field) {
    return manifest.path(field).valueStream().map(JsonNode::asText);
  }

  private static Stream<String> quotedIn(String cell) {
    return Pattern.compile("[^`, ]+").matcher(cell).results().map(MatchResult::group);
  }

  private static Stream<String> files(ZipFile archive) {
    return archive.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName);
  }

  private static String read(ZipFile archive, String name) {
    return new String(
        Unchecked.get(() -> archive.getInputStream(archive.getEntry(name)).readAllBytes()), UTF_8);
  }
}
