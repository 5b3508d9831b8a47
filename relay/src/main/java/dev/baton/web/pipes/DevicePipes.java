package dev.baton.web.pipes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.baton.access.AccessChanges;
import dev.baton.access.AccessStores;
import dev.baton.access.Browser;
import dev.baton.cluster.Cluster;
import dev.baton.cluster.Member;
import dev.baton.cluster.Members;
import dev.baton.connection.CommandSender;
import dev.baton.handoff.HandoffStore;
import dev.baton.managed.ManagedBrowsers;
import dev.baton.protocol.BrowserId;
import dev.baton.protocol.FromRelay;
import dev.baton.protocol.SharedRules;
import dev.baton.time.Scheduler;
import dev.baton.web.limits.ClientAddresses;
import java.io.IOException;
import java.net.StandardSocketOptions;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.websocket.api.StatusCode;
import org.eclipse.jetty.websocket.server.ServerUpgradeResponse;
import org.eclipse.jetty.websocket.server.ServerWebSocketContainer;

/**
 * Accepts the sockets of devices and of the extensions that answer them, and limits their number. A
 * pipe is on the relay that its device reaches, or on the one that has a managed browser's profile.
 */
public final class DevicePipes implements AutoCloseable {
  private static final int MAX_PER_BROWSER = 32;
  private static final int MAX_PER_ADDRESS = 64;

  /** The extension holds a whole message in memory before it can check who sent it. */
  private static final int MAX_DEVICE_MESSAGE_BYTES = 1024 * 1024;

  /** Enough for 7 Mbit/s at 150 ms. Left alone, the system queues megabytes for a slow reader. */
  private static final int SOCKET_BUFFER_BYTES = 128 * 1024;

  /** Where a device wants to go, and whether it may start a managed browser for that. */
  private record Target(Browser browser, boolean mayStart) {}

  private final AccessStores access;
  private final HandoffStore handoffs;
  private final CommandSender commandSender;
  private final ManagedBrowsers managed;
  private final Scheduler scheduler;
  private final Members members;
  private final PipeBridges bridges;
  private final int maxPipes;
  private final Map<String, Pipe> byTicket = new ConcurrentHashMap<>();

  /** Omits pipes that are closing, so that a device that is slow to leave keeps no other out. */
  private final SetMultimap<BrowserId, Pipe> byBrowser = HashMultimap.create();

  /** One entry for each pipe that has a socket open. */
  private final Multiset<String> addresses = HashMultiset.create();

  public DevicePipes(
      AccessStores access,
      HandoffStore handoffs,
      CommandSender commandSender,
      ManagedBrowsers managed,
      Cluster cluster,
      Scheduler scheduler,
      int maxPipes) {
    this.members = cluster.members();
    this.bridges = new PipeBridges(cluster.peers(), scheduler);
    this.access = access;
    this.handoffs = handoffs;
    this.commandSender = commandSender;
    this.managed = managed;
    this.scheduler = scheduler;
    this.maxPipes = maxPipes;
    access.changes().listen(this::closeIfRevoked);
  }

  /** Adds the two routes for devices, and the one for extensions. */
  public void addTo(ServerWebSocketContainer container) {
    addDeviceRoute(
        container,
        SharedRules.HANDOFF_PIPE_PATH,
        secret ->
            handoffs
                .findByLink(secret)
                .map(
                    handoff ->
                        new Target(
                            access.browsers().get(handoff.browserId()), !handoff.state().ended())));
    addDeviceRoute(
        container,
        SharedRules.BROWSER_PIPE_PATH,
        // The store also finds a browser by its name, which could be guessed.
        id ->
            access
                .browsers()
                .find(id)
                .filter(browser -> browser.id().value().equals(id))
                .map(browser -> new Target(browser, true)));
    container.addMapping(
        SharedRules.EXTENSION_PIPE_PATH + "*",
        (request, response, callback) -> {
          String ticket = pathAfter(SharedRules.EXTENSION_PIPE_PATH, request);
          Optional<Member> other = members.findOtherByTag(ticket);
          if (other.isPresent() && !ClientAddresses.isFromRelay(request)) {
            return bridge(request, response, other.get(), Refusal.UNKNOWN);
          }
          Pipe pipe = byTicket.remove(ticket);
          if (pipe == null) {
            Response.writeError(request, response, callback, HttpStatus.NOT_FOUND_404);
            return null;
          }
          configure(request, response);
          return new PipeSocket(scheduler, Long.MAX_VALUE, pipe::join);
        });
  }

  private void addDeviceRoute(
      ServerWebSocketContainer container, String path, Function<String, Optional<Target>> find) {
    container.addMapping(
        path + "*",
        (request, response, callback) -> {
          Optional<Target> target =
              find.apply(pathAfter(path, request)).filter(found -> !found.browser.revoked());
          Optional<Member> other =
              target.map(found -> found.browser.folder()).flatMap(members::findOtherOn);
          if (other.isPresent() && !ClientAddresses.isFromRelay(request)) {
            return bridge(request, response, other.get(), Refusal.NOT_STARTED);
          }
          String address = ClientAddresses.of(request);
          configure(request, response);
          return new PipeSocket(
              scheduler,
              MAX_DEVICE_MESSAGE_BYTES,
              device ->
                  target.ifPresentOrElse(
                      found -> open(found, address, device), () -> device.refuse(Refusal.UNKNOWN)));
        });
  }

  private PipeSocket bridge(
      Request request, ServerUpgradeResponse response, Member relay, Refusal refusal)
      throws IOException {
    String path = request.getHttpURI().getPath();
    String address = ClientAddresses.of(request);
    configure(request, response);
    return new PipeSocket(
        scheduler, Long.MAX_VALUE, client -> bridges.open(client, relay, path, address, refusal));
  }

  /** Turns compression off, since ciphertext does not shrink, and limits the socket's buffers. */
  private static void configure(Request request, ServerUpgradeResponse response)
      throws IOException {
    response.setExtensions(List.of());
    if (request.getConnectionMetaData().getConnection().getEndPoint().getTransport()
        instanceof SocketChannel channel) {
      channel.setOption(StandardSocketOptions.SO_SNDBUF, SOCKET_BUFFER_BYTES);
      channel.setOption(StandardSocketOptions.SO_RCVBUF, SOCKET_BUFFER_BYTES);
    }
  }

  /** Jetty also matches a route's path without its last slash. */
  private static String pathAfter(String prefix, Request request) {
    String path = Request.getPathInContext(request);
    return path.startsWith(prefix) ? path.substring(prefix.length()) : "";
  }

  private void open(Target target, String address, PipeSocket device) {
    BrowserId browserId = target.browser.id();
    var pipe = new Pipe(browserId, address, device, scheduler);
    if (commandSender.isTooOldForDevices(browserId)) {
      device.refuse(Refusal.UPDATE_EXTENSION);
    } else if (!tryAdd(pipe)) {
      device.refuse(Refusal.BUSY);
    } else {
      String ticket = members.newTaggedSecret();
      byTicket.put(ticket, pipe);
      var unusedClosing = pipe.closing.thenRun(() -> removeFromBrowser(pipe));
      var unusedEnded = pipe.ended.thenRun(() -> remove(ticket, pipe));
      callExtension(target, pipe, ticket);
    }
  }

  private void callExtension(Target target, Pipe pipe, String ticket) {
    boolean starts = target.browser.managed() && target.mayStart;
    Refusal refusal = starts ? Refusal.NOT_STARTED : Refusal.OFFLINE;
    pipe.awaitExtension(refusal);
    var unused =
        (starts ? managed.use(target.browser, pipe.closing) : completedFuture(true))
            .whenComplete(
                (online, error) -> {
                  if (!commandSender.sendFrame(
                      pipe.browserId, new FromRelay.DeviceWaiting(ticket))) {
                    pipe.stopWaiting(refusal);
                  }
                });
  }

  private synchronized boolean tryAdd(Pipe pipe) {
    boolean fits =
        count() < maxPipes
            && byBrowser.get(pipe.browserId).size() < MAX_PER_BROWSER
            && addresses.count(pipe.address) < MAX_PER_ADDRESS;
    if (fits) {
      byBrowser.put(pipe.browserId, pipe);
      addresses.add(pipe.address);
    }
    return fits;
  }

  private synchronized void removeFromBrowser(Pipe pipe) {
    byBrowser.remove(pipe.browserId, pipe);
  }

  private synchronized void remove(String ticket, Pipe pipe) {
    byTicket.remove(ticket);
    addresses.remove(pipe.address);
  }

  /** The pipes that have a socket open, including those that wait for the extension. */
  public synchronized int count() {
    return addresses.size();
  }

  private synchronized List<Pipe> pipesOf(BrowserId browserId) {
    return List.copyOf(byBrowser.get(browserId));
  }

  private synchronized List<Pipe> allPipes() {
    return List.copyOf(byBrowser.values());
  }

  private void closeIfRevoked(AccessChanges.Change change) {
    BrowserId browserId = change.browserId();
    if (browserId != null
        && !pipesOf(browserId).isEmpty()
        && access.browsers().get(browserId).revoked()) {
      pipesOf(browserId).forEach(pipe -> pipe.close(Refusal.CLOSE_CODE, Refusal.UNKNOWN.reason()));
    }
  }

  /** Sends the close frames, and does not wait for them. */
  @Override
  public void close() {
    allPipes().forEach(pipe -> pipe.close(StatusCode.SHUTDOWN, "The relay is stopping"));
  }
}
