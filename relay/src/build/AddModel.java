import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntryPredicate;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Adds the embedding model and ONNX Runtime to the shaded jar. Their entries are copied still
 * compressed: the shade plugin would inflate and deflate 120 MB in every build.
 *
 * <p>Arguments: the shaded jar and the jar to write. The rest is found on the class path.
 */
final class AddModel {
  private static final Pattern SOURCE = Pattern.compile("(onnxruntime|.*-minilm)-.*\\.jar");

  /** Leaves out 63 MB of debug symbols, and the model's own Java classes. */
  private static final Pattern WANTED =
      Pattern.compile(
          "ai/onnxruntime/.*\\.class|ai/onnxruntime/native/[^/]+/[^/]+\\.(so|dylib|dll)"
              + "|ThirdPartyNotices\\.txt|all-minilm-[^/]+");

  public static void main(String[] args) throws IOException {
    Path partial = Path.of(args[1] + ".partial");
    try (var out = new ZipArchiveOutputStream(partial)) {
      copy(args[0], out, entry -> true);
      for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
        if (SOURCE.matcher(Path.of(jar).getFileName().toString()).matches()) {
          copy(jar, out, entry -> WANTED.matcher(entry.getName()).matches());
        }
      }
    }
    Files.move(partial, Path.of(args[1]), StandardCopyOption.REPLACE_EXISTING);
  }

  private static void copy(String jar, ZipArchiveOutputStream out, ZipArchiveEntryPredicate wanted)
      throws IOException {
    try (var in = ZipFile.builder().setPath(jar).get()) {
      in.copyRawEntries(out, wanted);
    }
  }
}
