package dev.baton.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A file lock that lets only one relay serve a data folder. The operating system releases it when
 * the process ends, even after a crash.
 */
public final class RelayLock implements AutoCloseable {
  /** {@link #isHeld} tests this second byte, so that a test never keeps a relay from starting. */
  private static final long STATUS_BYTE = 1;

  private static final long OWNER_BYTE = 0;

  /**
   * The folders that this process has locked. It must not open their lock files again, because on
   * POSIX systems closing any descriptor of a file releases the process's locks on it.
   */
  private static final Set<DataFolder> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final DataFolder folder;
  private final FileChannel channel;

  private RelayLock(DataFolder folder, FileChannel channel) {
    this.folder = folder;
    this.channel = channel;
  }

  public static RelayLock acquire(DataFolder folder) {
    try {
      FileChannel channel = open(folder);
      if (!tryLock(channel, OWNER_BYTE, false)) {
        channel.close();
        throw new StoreException(
            "Another relay is already serving %s. Stop it, or choose another folder with --data."
                .formatted(folder.path()),
            null);
      }
      channel.lock(STATUS_BYTE, 1, false);
      HELD_HERE.add(folder);
      return new RelayLock(folder, channel);
    } catch (IOException e) {
      throw DataFolder.unusable(folder.path(), e);
    }
  }

  public static boolean isHeld(DataFolder folder) {
    if (HELD_HERE.contains(folder)) {
      return true;
    }
    if (Files.notExists(folder.lock())) {
      return false;
    }
    try (FileChannel channel = open(folder)) {
      return !tryLock(channel, STATUS_BYTE, true);
    } catch (IOException e) {
      throw DataFolder.unusable(folder.path(), e);
    }
  }

  private static FileChannel open(DataFolder folder) throws IOException {
    return FileChannel.open(
        folder.lock(),
        StandardOpenOption.CREATE,
        StandardOpenOption.READ,
        StandardOpenOption.WRITE);
  }

  private static boolean tryLock(FileChannel channel, long position, boolean shared)
      throws IOException {
    try {
      return channel.tryLock(position, 1, shared) != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      return false;
    }
  }

  @Override
  public void close() {
    HELD_HERE.remove(folder);
    try {
      channel.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
