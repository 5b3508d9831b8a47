package dev.baton.web.limits;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.baton.audit.Actor;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.io.Connection;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.util.thread.Scheduler;
import org.eclipse.jetty.util.thread.ThreadPool.SizedThreadPool;

/**
 * The files on their way in or out. Each holds a thread, which the server is given on top of its
 * own, so they are few, and have to keep moving.
 */
final class FileStreams {
  static final RejectionResponse TOO_MANY =
      RejectionResponse.tooMuch("Too many files are on their way at once.", 1);

  private static final int PER_SENDER = 32;

  private static final int IN_ALL = 128;

  private static final int SLOWEST_BYTES_A_SECOND = 1024;

  private final Duration period;
  private final Multiset<Actor> open = HashMultiset.create();

  /** A stream's pace is judged once every {@code period}. */
  FileStreams(Duration period) {
    this.period = period;
  }

  /** Returns what ends the stream, or nothing if there are too many. */
  synchronized Optional<Runnable> begin(Actor sender, Request request) {
    if (open.size() >= IN_ALL || open.count(sender) >= PER_SENDER) {
      return Optional.empty();
    }
    open.add(sender);
    var threads =
        (SizedThreadPool)
            request.getConnectionMetaData().getConnector().getServer().getThreadPool();
    threads.setMaxThreads(threads.getMaxThreads() + 1);
    // The pool starts a thread only for a new job, and other requests may be queued already.
    threads.execute(() -> {});
    var ended = new AtomicBoolean();
    pace(
        request.getConnectionMetaData().getConnection(),
        request.getComponents().getScheduler(),
        ended);
    return Optional.of(() -> end(sender, threads, ended));
  }

  private synchronized void end(Actor sender, SizedThreadPool threads, AtomicBoolean ended) {
    if (!ended.getAndSet(true)) {
      open.remove(sender);
      threads.setMaxThreads(threads.getMaxThreads() - 1);
    }
  }

  private void pace(Connection connection, Scheduler scheduler, AtomicBoolean ended) {
    long due = moved(connection) + SLOWEST_BYTES_A_SECOND * period.toSeconds();
    scheduler.schedule(
        () -> {
          if (ended.get()) {
            return;
          }
          if (moved(connection) < due) {
            connection.getEndPoint().close();
          } else {
            pace(connection, scheduler, ended);
          }
        },
        period);
  }

  private static long moved(Connection connection) {
    return connection.getBytesIn() + connection.getBytesOut();
  }
}
