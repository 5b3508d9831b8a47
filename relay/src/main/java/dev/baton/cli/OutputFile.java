package dev.baton.cli;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.baton.failure.FailureException;
import dev.baton.store.StoreException.Fault;
import dev.baton.token.Secrets;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.regex.Pattern;

/** Writes a file that the operator named. An existing file is replaced atomically. */
final class OutputFile {
  /** Writes the content, and flushes any buffer of its own. It does not close the stream. */
  interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final String PARTIAL_PREFIX = ".baton-partial-";
  private static final Pattern OWN_STREAM = Pattern.compile("/dev/(stdout|stderr|fd/.*)|/proc/.*");

  private OutputFile() {}

  static void write(Path file, Content content) {
    try {
      if (Files.isDirectory(file)) {
        throw FailureException.invalid(file + " is a folder. Name a file.");
      } else if (Files.notExists(file)) {
        replace(followLinks(file.toAbsolutePath()), content);
      } else if (!Files.isRegularFile(file) || OWN_STREAM.matcher(file.toString()).matches()) {
        // A device, a pipe or a redirected stream cannot be replaced.
        try (OutputStream out = Files.newOutputStream(file, APPEND)) {
          content.writeTo(out);
        }
      } else if (Files.isWritable(file)) {
        replace(file.toRealPath(), content);
      } else {
        throw FailureException.invalid("Cannot write " + file + ": it is read-only.");
      }
    } catch (IOException | UncheckedIOException e) {
      throw cannotWrite(file, e);
    }
  }

  /** Makes the file's folder if need be, and lets only this user read the file. */
  static void writePrivate(Path file, Content content) {
    try {
      Path partial =
          Files.createTempFile(Files.createDirectories(file.getParent()), PARTIAL_PREFIX, "");
      fillAndMove(partial, file, content);
    } catch (IOException e) {
      throw cannotWrite(file, e);
    }
  }

  /** Follows symbolic links by hand, since their target does not exist yet. */
  private static Path followLinks(Path file) throws IOException {
    return Files.isSymbolicLink(file)
        ? followLinks(file.resolveSibling(Files.readSymbolicLink(file)))
        : file;
  }

  private static void replace(Path file, Content content) throws IOException {
    Path partial = Files.createFile(file.resolveSibling(Secrets.newId(PARTIAL_PREFIX)));
    var posix = Files.getFileAttributeView(partial, PosixFileAttributeView.class);
    fillAndMove(
        partial,
        file,
        out -> {
          if (posix != null && Files.exists(file)) {
            posix.setPermissions(Files.getPosixFilePermissions(file));
          }
          content.writeTo(out);
        });
  }

  private static void fillAndMove(Path partial, Path file, Content content) throws IOException {
    // Deletes the temporary file after Ctrl+C too.
    partial.toFile().deleteOnExit();
    try {
      try (var channel = FileChannel.open(partial, WRITE)) {
        content.writeTo(Channels.newOutputStream(channel));
        channel.force(true);
      }
      Files.move(partial, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static FailureException cannotWrite(Path file, Exception failure) {
    return FailureException.invalid("Cannot write " + file + ": " + reasonOf(failure) + ".");
  }

  private static String reasonOf(Exception failure) {
    if (Fault.findIn(failure).orElse(null) == Fault.FULL) {
      return "its disk is full";
    } else if (failure instanceof NoSuchFileException) {
      return "its folder does not exist";
    }
    return failure instanceof AccessDeniedException
        ? "this user may not write in its folder"
        : String.valueOf(failure.getMessage());
  }
}
