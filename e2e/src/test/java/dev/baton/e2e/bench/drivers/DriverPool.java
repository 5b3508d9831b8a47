package dev.baton.e2e.bench.drivers;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts each driver when it is first needed, and keeps it for the whole run. */
public final class DriverPool implements AutoCloseable {
  private final Map<DriverKind, Driver> started = new EnumMap<>(DriverKind.class);
  private @Nullable BatonWithPhone withPhone;

  public Driver get(DriverKind kind) {
    if (!started.containsKey(kind)) {
      started.put(kind, start(kind));
    }
    return started.get(kind);
  }

  private Driver start(DriverKind kind) {
    return switch (kind) {
      case BATON -> Baton.local();
      case STOCK -> PlaywrightMcp.stock();
      case TUNED -> PlaywrightMcp.tuned();
      case DEVTOOLS -> new DevToolsMcp();
      case AGENT_BROWSER -> new AgentBrowser();
      case CDP -> RawCdp.inBareBrowser();
      case AWAY -> Baton.withLatency(Duration.ofMillis(50));
      case BESIDE -> RawCdp.inBrowserOf(baton());
    };
  }

  public Baton baton() {
    return (Baton) get(DriverKind.BATON);
  }

  /** Pages of {@code viewerOrigin} may connect to its browser's debugging port. */
  public BatonWithPhone withPhone(String viewerOrigin) {
    if (withPhone == null) {
      withPhone = new BatonWithPhone(viewerOrigin);
    }
    return withPhone;
  }

  @Override
  public void close() {
    started.values().forEach(Driver::close);
    if (withPhone != null) {
      withPhone.close();
    }
  }
}
