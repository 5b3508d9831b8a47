package dev.baton.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.security.MessageDigest;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends requests to other relays, and serves theirs. A request goes straight to the other relay, so
 * it may hold what must not be stored. It is sent at most once.
 */
public final class Peers {
  /** Followed by the sender's number. */
  public static final String LINK_PATH = PeerClient.PATH + "link/";

  private static final Logger LOG = LoggerFactory.getLogger(Peers.class);
  private static final int THREADS = 4 + 2 * Runtime.getRuntime().availableProcessors();

  /** Answers another relay. It may throw a failure, or {@link PeerException#notRun}. */
  public interface Handler<Q, A> {
    CompletableFuture<A> handle(Q request, Exchange exchange);
  }

  private final Members members;
  private final Map<String, Handler<PeerFrame, ?>> handlers = new ConcurrentHashMap<>();
  private final Map<Long, OutgoingLink> outgoing = new ConcurrentHashMap<>();
  private final Set<IncomingLink> incoming = ConcurrentHashMap.newKeySet();
  private final Set<Long> reportedUnreachable = ConcurrentHashMap.newKeySet();
  private final ThreadPoolExecutor threads =
      new ThreadPoolExecutor(
          THREADS,
          THREADS,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("peer-%d").build());

  private @Nullable PeerClient client;
  private volatile boolean closed;

  Peers(Members members) {
    this.members = members;
    threads.allowCoreThreadTimeOut(true);
    members.onChange(this::closeLinksOfRemoved);
    members.onLeaseLost(this::closeLinks);
    members.onRenewed(this::keepLinksOpen);
  }

  /** Started at its first use, which a single relay never makes. */
  public synchronized PeerClient client() {
    if (client == null) {
      client = new PeerClient();
    }
    return client;
  }

  public <Q, A> void serve(Topic<Q, A> topic, Handler<Q, A> handler) {
    Handler<PeerFrame, A> parsing =
        (frame, exchange) -> handler.handle(frame.bodyAs(topic.request()), exchange);
    handlers.put(topic.name(), parsing);
  }

  /** Fails with the handler's failure, or with a {@link PeerException}. */
  public <Q, A> CompletableFuture<A> ask(
      Member relay, Topic<Q, A> topic, Q request, Exchange exchange) {
    return closed
        ? failedFuture(PeerException.notRun())
        : linkTo(relay).ask(topic, request, exchange);
  }

  public <Q, A> CompletableFuture<A> ask(Member relay, Topic<Q, A> topic, Q request) {
    return ask(relay, topic, request, new Exchange(new CompletableFuture<>(), null, null));
  }

  /** The answers of those other relays that give one in time. */
  public <Q, A> CompletableFuture<Map<Member, A>> askAll(Topic<Q, A> topic, Q request) {
    var answers = new ConcurrentHashMap<Member, A>();
    return CompletableFuture.allOf(
            members.others().stream()
                .map(relay -> ask(relay, topic, request).thenAccept(got -> answers.put(relay, got)))
                .toArray(CompletableFuture<?>[]::new))
        .handle((all, someFailed) -> answers);
  }

  /** Completes with whether the relay has a link from this one, or accepts one now. */
  public CompletableFuture<Boolean> reach(Member relay) {
    OutgoingLink link = linkTo(relay);
    return link.opened.thenApply(opened -> !link.isClosed());
  }

  /**
   * Runs {@code listener} if the relay goes silent or is removed. Returns a function that undoes
   * this.
   */
  public Runnable onLost(Member relay, Runnable listener) {
    return linkTo(relay).onEnd(listener);
  }

  /** The threads that serve other relays' requests. */
  public Executor threads() {
    return threads;
  }

  /** A busy relay is slow to accept a connection, so a link is opened before it is needed. */
  private void keepLinksOpen() {
    outgoing.values().forEach(OutgoingLink::ping);
    if (!closed) {
      members.others().stream().filter(Member::serving).forEach(this::linkTo);
    }
  }

  private OutgoingLink linkTo(Member relay) {
    var fresh = new OutgoingLink(threads);
    OutgoingLink link =
        outgoing.merge(relay.number(), fresh, (old, same) -> old.needsReplacing() ? fresh : old);
    if (link.equals(fresh)) {
      var unused =
          client()
              .openSocket(relay, LINK_PATH + members.self().number(), "", link)
              .whenComplete((session, error) -> onConnectEnded(relay, link, error));
    }
    return link;
  }

  private void onConnectEnded(Member relay, OutgoingLink link, @Nullable Throwable error) {
    if (error == null) {
      reportedUnreachable.remove(relay.number());
      return;
    }
    link.close();
    if (relay.serving() && !closed && reportedUnreachable.add(relay.number())) {
      LOG.warn(
          "The relay {} cannot be reached: {}. If it is running, check its --node-url.",
          relay,
          Throwables.getRootCause(error).getMessage());
    }
  }

  /** Whether the request came from a relay that can read this one's secret in the database. */
  public boolean isOwnSecret(String secret) {
    return members.isShared()
        && MessageDigest.isEqual(secret.getBytes(UTF_8), members.self().secret().getBytes(UTF_8));
  }

  /** Empty for a relay that has been removed, which must not act on what it believed before. */
  public Optional<IncomingLink> accept(long sender) {
    return members
        .findOther(sender)
        .filter(relay -> !closed)
        .map(relay -> new IncomingLink(sender, this::handle, threads, this::track));
  }

  private void track(IncomingLink link) {
    incoming.add(link);
    var unused = link.ended.thenRun(() -> incoming.remove(link));
  }

  private CompletableFuture<?> handle(PeerFrame request, Exchange exchange) {
    Handler<PeerFrame, ?> handler = handlers.get(request.topic());
    return handler == null
        ? failedFuture(PeerException.notRun())
        : handler.handle(request, exchange);
  }

  /** For shutdown: closes the other relays' links that are idle. True once none is left. */
  public boolean closeIdleIncoming() {
    incoming.forEach(IncomingLink::closeIfIdle);
    return incoming.isEmpty();
  }

  private void closeLinksOfRemoved() {
    Set<Long> running = members.others().stream().map(Member::number).collect(toSet());
    reportedUnreachable.retainAll(running);
    outgoing.forEach(
        (number, link) -> {
          if (!running.contains(number) && outgoing.remove(number, link)) {
            link.close();
          }
        });
    incoming.stream()
        .filter(link -> !running.contains(link.sender))
        .forEach(IncomingLink::disconnect);
  }

  private void closeLinks() {
    outgoing.values().forEach(OutgoingLink::close);
    incoming.forEach(IncomingLink::disconnect);
  }

  /** Fails the requests that still wait for an answer. */
  public void close() {
    closed = true;
    closeLinks();
    PeerClient started;
    synchronized (this) {
      started = client;
    }
    if (started != null) {
      started.close();
    }
  }
}
