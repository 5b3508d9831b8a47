package dev.baton.e2e.bench.contenders;

import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;

/** Starts each contender when it is first needed, and keeps it for the whole run. */
public final class Lineup implements AutoCloseable {
  private final Map<Entrant, Contender> started = new EnumMap<>(Entrant.class);

  public Contender get(Entrant entrant) {
    if (!started.containsKey(entrant)) {
      started.put(entrant, start(entrant));
    }
    return started.get(entrant);
  }

  private Contender start(Entrant entrant) {
    return switch (entrant) {
      case BATON -> Baton.nearby();
      case STOCK -> PlaywrightMcp.stock();
      case TUNED -> PlaywrightMcp.tuned();
      case DEVTOOLS -> new DevToolsMcp();
      case CDP -> RawCdp.inBareBrowser();
      case AWAY -> Baton.away(Duration.ofMillis(50));
      case BESIDE -> RawCdp.beside(baton());
    };
  }

  public Baton baton() {
    return (Baton) get(Entrant.BATON);
  }

  @Override
  public void close() {
    started.values().forEach(Contender::close);
  }
}
