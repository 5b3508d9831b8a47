package dev.baton.recipe.running;

import dev.baton.protocol.HandoffId;
import dev.baton.protocol.PageId;
import dev.baton.recipe.Envelope;
import dev.baton.recipe.Recipe;
import dev.baton.recipe.RecipeJson;
import dev.baton.store.Database;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The stored position of each envelope's latest run, deleted with the envelope. The column {@code
 * mended} holds the recipe if the run has repaired it.
 */
record RunPositionStore(Database database) {
  private record Row(
      String runId,
      @Nullable String mended,
      RunPosition.Way way,
      int next,
      @Nullable PageId pageId,
      @Nullable HandoffId handoffId,
      boolean committed,
      RunPosition.State state) {
    RunPosition toPosition(Recipe original) {
      Recipe recipe = mended == null ? original : RecipeJson.readStored(mended);
      return new RunPosition(runId, recipe, way, next, pageId, handoffId, committed, state);
    }
  }

  Optional<RunPosition> find(Envelope envelope) {
    return database
        .query(
            "SELECT * FROM run WHERE envelope_id = :id",
            query -> query.bind("id", envelope.id()).mapTo(Row.class).findFirst())
        .map(row -> row.toPosition(envelope.recipe()));
  }

  /** False, with nothing stored, if the envelope has been deleted meanwhile. */
  boolean put(Envelope envelope, RunPosition position) {
    boolean isRepaired = !position.recipe().equals(envelope.recipe());
    return database.update(
"""
INSERT INTO run (envelope_id, run_id, mended, way, next, page_id, handoff_id, committed, state)
SELECT id, :runId, :mended, :way, :next, :pageId, :handoffId, :committed, :state
FROM envelope WHERE id = :id
ON CONFLICT (envelope_id) DO UPDATE
SET run_id = :runId, mended = :mended, way = :way, next = :next, page_id = :pageId,
  handoff_id = :handoffId, committed = :committed, state = :state
""",
            update ->
                update
                    .bindMethods(position)
                    .bind(
                        "mended",
                        isRepaired ? RecipeJson.write(position.recipe()).toString() : null)
                    .bind("id", envelope.id()))
        > 0;
  }
}
