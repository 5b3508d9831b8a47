package dev.baton.server;

import dev.baton.audit.Audit;
import dev.baton.cluster.Members;
import dev.baton.monitoring.Gauge;
import dev.baton.store.DataFolder;
import dev.baton.store.Database;
import dev.baton.web.pipes.DevicePipes;
import java.io.File;
import java.util.List;

/** The gauges that {@code /metrics} reports. */
final class Gauges {
  private Gauges() {}

  static List<Gauge> of(
      DataFolder folder,
      Database database,
      Members members,
      Audit audit,
      Services services,
      DevicePipes pipes) {
    File file = folder.path().toFile();
    return List.of(
        new Gauge(
            "baton.relays.running", "Relays on this database", () -> members.others().size() + 1),
        new Gauge("baton.browsers.online", "Connected browsers", services.connections::count),
        new Gauge(
            "baton.handoffs.unfinished",
            "Unfinished handoffs",
            services.handoffs.store()::countUnfinished),
        new Gauge("baton.pipes.open", "Open pipes between devices and browsers", pipes::count),
        new Gauge("baton.calls.running", "Tool calls in flight", services.dispatcher::runningCalls),
        new Gauge("baton.audit.waiting", "Audit entries not yet written", audit::unwrittenCount),
        new Gauge("baton.database.bytes", "The database's size", database::sizeInBytes),
        new Gauge(
            "baton.disk.free.bytes", "Free space on the data folder's disk", file::getUsableSpace),
        new Gauge(
            "baton.healthy", "1 while /healthz is ok", () -> database.fault().isEmpty() ? 1 : 0));
  }
}
