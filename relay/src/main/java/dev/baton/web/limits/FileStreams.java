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
 * Limits the number of running uploads and downloads, and closes those that are too slow. Each
 * blocks a thread, so the server's pool grows by one thread for its duration.
 *
 * <p>Jetty's {@code QoSHandler} has no limit per client, and its {@code MinimumDataRateHandler}
 * averages over the whole upload, so a fast start would let a client keep a thread for hours.
 */
final class FileStreams {
  static final RejectionResponse TOO_MANY =
      RejectionResponse.rateLimited("Too many files are on their way at once.", 1);

  private static final int MAX_PER_CLIENT = 32;

  private static final int MAX_TOTAL = 128;

  private static final int MIN_BYTES_PER_SECOND = 1024;

  private final Duration checkInterval;
  private final Multiset<Actor> open = HashMultiset.create();

  /** Each stream's data rate is checked once every {@code checkInterval}. */
  FileStreams(Duration checkInterval) {
    this.checkInterval = checkInterval;
  }

  /** Returns the action to run when the stream ends, or empty if too many are open. */
  synchronized Optional<Runnable> tryStart(Actor client, Request request) {
    if (open.size() >= MAX_TOTAL || open.count(client) >= MAX_PER_CLIENT) {
      return Optional.empty();
    }
    open.add(client);
    var threads =
        (SizedThreadPool)
            request.getConnectionMetaData().getConnector().getServer().getThreadPool();
    threads.setMaxThreads(threads.getMaxThreads() + 1);
    // The pool starts a thread only for a new job, and other requests may be queued already.
    threads.execute(() -> {});
    var ended = new AtomicBoolean();
    scheduleRateCheck(
        request.getConnectionMetaData().getConnection(),
        request.getComponents().getScheduler(),
        ended);
    return Optional.of(() -> end(client, threads, ended));
  }

  private synchronized void end(Actor client, SizedThreadPool threads, AtomicBoolean ended) {
    if (!ended.getAndSet(true)) {
      open.remove(client);
      threads.setMaxThreads(threads.getMaxThreads() - 1);
    }
  }

  private void scheduleRateCheck(Connection connection, Scheduler scheduler, AtomicBoolean ended) {
    long requiredBytes =
        bytesTransferred(connection) + MIN_BYTES_PER_SECOND * checkInterval.toSeconds();
    scheduler.schedule(
        () -> {
          if (ended.get()) {
            return;
          }
          if (bytesTransferred(connection) < requiredBytes) {
            connection.getEndPoint().close();
          } else {
            scheduleRateCheck(connection, scheduler, ended);
          }
        },
        checkInterval);
  }

  private static long bytesTransferred(Connection connection) {
    return connection.getBytesIn() + connection.getBytesOut();
  }
}
