package dev.baton.files;

import dev.baton.cluster.Cluster;
import dev.baton.cluster.Member;
import dev.baton.cluster.PeerClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.client.PathRequestContent;
import org.slf4j.LoggerFactory;

/**
 * Copies the files of a relay that stops to the others, so that their ids and links keep working.
 */
public record FileHandover(FileStore fileStore, Cluster cluster) {
  /** Followed by a file's id: where other relays get its content, or put it. */
  public static final String PATH = PeerClient.PATH + "files/";

  /** What is not copied in time stays here, for the next relay on this data folder. */
  public void run(Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    for (StoredFile file : fileStore.listHere()) {
      Optional<Member> relay = cluster.members().findOtherFor(file.id());
      long leftMs = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
      if (relay.isPresent() && leftMs > 0) {
        copy(file, relay.get(), leftMs);
      }
    }
  }

  private void copy(StoredFile file, Member relay, long timeoutMs) {
    try {
      int status =
          cluster
              .peers()
              .client()
              .newRequest(relay, PATH + file.id())
              .method("PUT")
              .headers(headers -> PeerClient.authenticate(headers, relay, ""))
              .body(new PathRequestContent(file.path()))
              .timeout(timeoutMs, TimeUnit.MILLISECONDS)
              .send()
              .getStatus();
      if (status != 204) {
        throw new IOException("HTTP " + status);
      }
    } catch (IOException | ExecutionException | TimeoutException e) {
      LoggerFactory.getLogger(FileHandover.class)
          .warn("The file {} was not copied to the relay {}.", file.id(), relay);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
