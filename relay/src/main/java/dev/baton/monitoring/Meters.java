package dev.baton.monitoring;

import dev.baton.audit.AuditEvent;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Holds the metrics, and is the only class that loads Micrometer. Labels are actions and outcomes,
 * which come from the code and never from a client, so their number is bounded and they identify
 * nobody.
 */
final class Meters {
  private static final Duration[] BUCKETS =
      LongStream.of(5, 25, 100, 250, 1_000, 2_500, 10_000, 50_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private record Labels(String action, String outcome) {}

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<Labels, Counter> counters = new ConcurrentHashMap<>();
  private final Map<String, Timer> timers = new ConcurrentHashMap<>();

  Meters(List<Gauge> gauges) {
    Stream.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new FileDescriptorMetrics(),
            new UptimeMetrics())
        .forEach(metrics -> metrics.bindTo(registry));
    gauges.forEach(
        gauge ->
            io.micrometer.core.instrument.Gauge.builder(gauge.name(), gauge.value())
                .description(gauge.description())
                .register(registry));
  }

  /** Only a tool call has a duration. */
  void count(AuditEvent event) {
    Long durationMs = event.durationMs();
    counters
        .computeIfAbsent(
            new Labels(event.action(), event.outcome()),
            durationMs == null ? this::newEventCounter : this::newCallCounter)
        .increment();
    if (durationMs != null) {
      timers
          .computeIfAbsent(event.action(), this::newCallTimer)
          .record(Duration.ofMillis(durationMs));
    }
  }

  private Counter newCallCounter(Labels labels) {
    return Counter.builder("baton.tool.calls")
        .description("Tool calls, refusals included")
        .tags("tool", labels.action, "outcome", labels.outcome)
        .register(registry);
  }

  private Counter newEventCounter(Labels labels) {
    return Counter.builder("baton.events")
        .description("What the relay enters in the audit trail, apart from tool calls")
        .tags("action", labels.action, "outcome", labels.outcome)
        .register(registry);
  }

  private Timer newCallTimer(String tool) {
    return Timer.builder("baton.tool.duration")
        .description("How long tool calls took")
        .tag("tool", tool)
        .serviceLevelObjectives(BUCKETS)
        .register(registry);
  }

  String scrape() {
    return registry.scrape();
  }
}
