package dev.baton.files;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.baton.cluster.Members;
import dev.baton.failure.FailureException;
import dev.baton.protocol.AgentId;
import dev.baton.protocol.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Single-use URL paths at which the extension fetches a file (a source) or delivers one (a sink). A
 * path is valid only while its command runs, on the relay that its secret names.
 */
public final class Transfers {
  public static final String PATH = "/v1/transfers/";

  /** A file that a command delivered, with the command's result. */
  public record Received<R>(StoredFile file, R result) {}

  private record Sink(AgentId owner, CompletableFuture<StoredFile> file) {}

  private final FileStore fileStore;
  private final Members members;
  private final Map<String, StoredFile> sources = new ConcurrentHashMap<>();
  private final Map<String, Sink> sinks = new ConcurrentHashMap<>();

  public Transfers(FileStore fileStore, Members members) {
    this.members = members;
    this.fileStore = fileStore;
  }

  /** Runs {@code command} with the paths from which {@code files} can be fetched, in order. */
  public <R> CompletableFuture<R> send(
      List<StoredFile> files, Function<List<String>, CompletableFuture<R>> command) {
    var secrets = new ArrayList<String>();
    for (StoredFile file : files) {
      String secret = members.newTaggedSecret();
      sources.put(secret, file);
      secrets.add(secret);
    }
    return completedFuture(secrets.stream().map(secret -> PATH + secret).toList())
        .thenCompose(command)
        .whenComplete((result, error) -> secrets.forEach(sources::remove));
  }

  /** Runs {@code command} with a path to which it must put a file before it answers. */
  public <R> CompletableFuture<Received<R>> receive(
      AgentId owner, Function<String, CompletableFuture<R>> command) {
    fileStore.requireRoom(owner, -1);
    String secret = members.newTaggedSecret();
    var file = new CompletableFuture<StoredFile>();
    sinks.put(secret, new Sink(owner, file));
    return completedFuture(PATH + secret)
        .thenCompose(command)
        .whenComplete(
            (result, error) -> {
              sinks.remove(secret);
              file.completeExceptionally(
                  new FailureException(
                      ErrorCode.INTERNAL_ERROR, "The file did not reach the relay. Try again."));
            })
        .thenCompose(result -> file.thenApply(stored -> new Received<>(stored, result)));
  }

  /** Takes the source only if another relay has its content. */
  public Optional<StoredFile> takeSourceHeldElsewhere(String secret) {
    return Optional.ofNullable(sources.get(secret))
        .filter(file -> fileStore.findOtherHolder(file.id()).isPresent())
        .flatMap(file -> takeSource(secret));
  }

  public Optional<StoredFile> takeSource(String secret) {
    return Optional.ofNullable(sources.remove(secret));
  }

  /** Stores the delivered file. False if the sink is unknown or its command has ended. */
  public boolean fillSink(String secret, InputStream content, long size) throws IOException {
    Sink sink = sinks.remove(secret);
    if (sink == null) {
      return false;
    }
    StoredFile file = fileStore.add(sink.owner, "download", null, content, size);
    boolean wanted = sink.file.complete(file);
    if (!wanted) {
      fileStore.remove(file.id());
    }
    return wanted;
  }
}
