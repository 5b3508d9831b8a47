package dev.baton.monitoring;

import com.google.common.collect.ImmutableMap;
import dev.baton.protocol.Wire;
import dev.baton.store.Database;
import dev.baton.store.StoreException.Fault;
import dev.baton.web.Routes;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code /healthz}: whether the relay can keep what it is given. */
public final class Health implements Routes {
  public static final String PATH = "/healthz";

  /** Differs at each start, so that the doctor can tell this relay from another. */
  public static final String RUN_HEADER = "Baton-Run";

  private static final Logger LOG = LoggerFactory.getLogger(Health.class);

  private final Database database;
  private final String runId;
  private Optional<Fault> told = Optional.empty();

  public Health(Database database, String runId) {
    this.database = database;
    this.runId = runId;
  }

  @Override
  public void addTo(RoutesConfig routes) {
    routes.get(PATH, this::answer);
  }

  private void answer(Context context) {
    Optional<Fault> fault = database.fault();
    context
        .status(fault.isEmpty() ? 200 : 503)
        .header(RUN_HEADER, runId)
        .contentType("application/json")
        .result(
            Wire.encode(
                fault.isEmpty()
                    ? Map.of("status", "ok")
                    : ImmutableMap.of("status", "failing", "problem", fault.get().message)));
  }

  /** Logs a fault once, when it comes, and again when it has passed. */
  public void check() {
    if (told.isPresent()) {
      database.retry();
    }
    Optional<Fault> now = database.fault();
    if (!now.equals(told)) {
      now.ifPresentOrElse(
          fault -> LOG.error(fault.message), () -> LOG.warn("The data can be written again."));
      told = now;
    }
  }
}
