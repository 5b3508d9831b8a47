package dev.baton.tools;

import dev.baton.files.FileStore;
import dev.baton.files.Transfers;
import dev.baton.url.RelayAddress;
import java.util.List;

/** The tool that turns a table, grid or list into a CSV file. */
record ExtractTool(FileStore fileStore, Transfers transfers, RelayAddress address) {
  List<Tool> all() {
    return List.of();
  }
}
