package dev.baton.managed;

import dev.baton.access.BrowserStore;
import dev.baton.cluster.Cluster;
import dev.baton.failure.FailureException;
import dev.baton.store.Database;
import dev.baton.store.Signal;
import java.util.concurrent.CompletableFuture;

/** Carries out the operator's requests to start and stop managed browsers. */
public final class BrowserRequests {
  private final BrowserRequestStore store;
  private final String folderId;
  private final BrowserStore browsers;
  private final ManagedBrowsers managed;

  /** Drops the requests that were made to an earlier relay. */
  public BrowserRequests(
      Database database, Cluster cluster, BrowserStore browsers, ManagedBrowsers managed) {
    this.folderId = cluster.members().self().folder();
    this.store = new BrowserRequestStore(database);
    this.browsers = browsers;
    this.managed = managed;
    store.deleteAll(folderId);
    cluster.signals().listen(Signal.BROWSER_REQUESTED, none -> serveNew());
  }

  public void serveNew() {
    for (BrowserRequestStore.Request request : store.takeNew(folderId)) {
      CompletableFuture<Boolean> done =
          switch (request.action()) {
            case START -> managed.startForOperator(browsers.get(request.browserId()));
            case STOP -> managed.stop(request.browserId());
            case DELETE -> managed.delete(request.browserId());
          };
      var unused =
          done.whenComplete(
              (result, error) ->
                  store.answer(
                      request.id(),
                      error == null ? null : FailureException.failureOf(error).message()));
    }
  }
}
