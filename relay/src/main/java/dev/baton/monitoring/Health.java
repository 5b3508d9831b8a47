package dev.baton.monitoring;

import com.google.common.collect.ImmutableMap;
import dev.baton.protocol.Wire;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.store.StoreException.Fault;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@code /healthz}, which reports whether the relay can store data. */
public final class Health implements Routes {
  public static final String PATH = "/healthz";

  /** Differs at each start, so that the doctor can tell this relay from another. */
  public static final String RUN_HEADER = "Baton-Run";

  private static final String NO_EXTENSION =
      "The extension's folder is gone from the data folder. Restart the relay, which writes it again.";
  private static final Logger LOG = LoggerFactory.getLogger(Health.class);

  private final Database database;
  private final DataFolder folder;
  private final String runId;
  private Optional<Fault> loggedFault = Optional.empty();

  public Health(Database database, DataFolder folder, String runId) {
    this.folder = folder;
    this.database = database;
    this.runId = runId;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(PATH, this::respond);
  }

  private void respond(Context context) {
    Optional<Fault> fault = database.fault();
    Map<String, String> report;
    if (fault.isPresent()) {
      report = ImmutableMap.of("status", "failing", "problem", fault.get().message);
    } else if (folder.hasExtension()) {
      report = Map.of("status", "ok");
    } else {
      // The relay still serves every browser that has a copy, so it stays in its load balancer.
      report = ImmutableMap.of("status", "degraded", "problem", NO_EXTENSION);
    }
    context
        .status(fault.isEmpty() ? 200 : 503)
        .header(RUN_HEADER, runId)
        .contentType("application/json")
        .result(Wire.encode(report));
  }

  /** Logs a database fault once when it starts, and once when it clears. */
  public void check() {
    if (loggedFault.isPresent()) {
      database.recheckFault();
    }
    Optional<Fault> current = database.fault();
    if (!current.equals(loggedFault)) {
      current.ifPresentOrElse(
          fault -> LOG.error(fault.message), () -> LOG.warn("The data can be written again."));
      loggedFault = current;
    }
  }
}
