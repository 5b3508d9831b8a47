package dev.baton.recipe.running;

import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.RecipeJson;
import dev.baton.store.Database;
import java.util.Optional;

/** The stored position of each envelope's latest run. It goes when the envelope does. */
record RunPositionStore(Database database) {
  Optional<RunPosition> of(Envelope envelope) {
    return database.find(
        "SELECT * FROM run WHERE envelope_id = ?",
        row -> {
          String mended = row.getString("mended");
          String pageId = row.getString("page_id");
          String handoffId = row.getString("handoff_id");
          return new RunPosition(
              row.getString("run_id"),
              mended == null ? envelope.recipe() : RecipeJson.readStored(mended),
              RunPosition.Way.valueOf(row.getString("way")),
              row.getInt("next"),
              pageId == null ? null : new PageId(pageId),
              handoffId == null ? null : new HandoffId(handoffId),
              row.getBoolean("committed"),
              RunPosition.State.valueOf(row.getString("state")));
        },
        envelope.id());
  }

  /** False, with nothing stored, if the envelope has gone meanwhile. */
  boolean put(Envelope envelope, RunPosition position) {
    boolean isMended = !position.recipe().equals(envelope.recipe());
    return database.update(
            """
        INSERT OR REPLACE INTO run (envelope_id, run_id, mended, way, next, page_id, handoff_id, committed, state)
        SELECT id, ?, ?, ?, ?, ?, ?, ?, ? FROM envelope WHERE id = ?
        """,
            position.runId(),
            isMended ? RecipeJson.write(position.recipe()).toString() : null,
            position.way(),
            position.next(),
            position.pageId(),
            position.handoffId(),
            position.committed(),
            position.state(),
            envelope.id())
        > 0;
  }
}
