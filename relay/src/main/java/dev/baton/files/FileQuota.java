package dev.baton.files;

import dev.baton.failure.FailureException;
import dev.baton.protocol.ErrorCode;
import dev.baton.protocol.Protocol;
import dev.baton.store.FilePermissions;
import dev.baton.store.StoreException;
import dev.baton.store.StoreException.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Limits how much more an agent may store. A file that is still arriving counts with its reserved
 * size.
 */
record FileQuota(Path folder, long quota) {
  private static final int MAX_FILES = 1000;

  /** Disk space that is left free for the database. */
  private static final long MIN_FREE_BYTES = 32L * 1024 * 1024;

  /** An agent's stored bytes and files, and the bytes reserved for all agents' arriving files. */
  record Usage(long bytes, long files, long arrivingBytes) {}

  /**
   * The largest size that the next file may have.
   *
   * @param size negative if it is not known yet
   */
  long reserve(Usage usage, long size) {
    if (size > Protocol.MAX_FILE_BYTES) {
      throw FileStore.tooLarge();
    }
    long left = quota - usage.bytes;
    if (left <= 0 || left < size || usage.files >= MAX_FILES) {
      throw full();
    }
    long free = usableSpace() - MIN_FREE_BYTES - usage.arrivingBytes;
    if (free <= 0 || free < size) {
      throw new FailureException(
          ErrorCode.RATE_LIMITED,
          "The relay's disk is too full for this file. Its operator has to free some space.");
    }
    return size >= 0 ? size : Math.min(Protocol.MAX_FILE_BYTES, Math.min(left, free));
  }

  /** Recreates the folder if it was deleted, which is safe since it holds only temporary files. */
  private long usableSpace() {
    try {
      if (!Files.isDirectory(folder)) {
        FilePermissions.restrict(Files.createDirectory(folder));
      }
      return folder.toFile().getUsableSpace();
    } catch (IOException e) {
      throw new StoreException(
          "The relay cannot make the subfolder \"files\" of its data folder.", Fault.FAILING, e);
    }
  }

  static FailureException full() {
    return new FailureException(
        ErrorCode.RATE_LIMITED,
        "Your files fill their share of the relay's disk (serve --file-quota). Try again when older ones have expired.");
  }
}
